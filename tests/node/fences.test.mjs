// The remark and markdown-it plugins. tests/sites runs them in real sites.

import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { describe, test } from "node:test";
import { evaluateSync } from "@mdx-js/mdx";
import markdownItAxCheck from "ax-check/markdown-it";
import remarkAxCheck from "ax-check/remark";
import MarkdownIt from "markdown-it";
import { createElement } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import * as runtime from "react/jsx-runtime";
import rehypeStringify from "rehype-stringify";
import remarkParse from "remark-parse";
import remarkRehype from "remark-rehype";
import { unified } from "unified";

const PIPELINES = {
  "markdown-it": (page, defaults) => new MarkdownIt().use(markdownItAxCheck, defaults).render(page),
  remark: (page, defaults) =>
    String(
      unified().use(remarkParse).use(remarkAxCheck, defaults).use(remarkRehype).use(rehypeStringify).processSync(page),
    ),
  MDX(page, defaults) {
    const { default: Page } = evaluateSync(page, { ...runtime, remarkPlugins: [[remarkAxCheck, defaults]] });
    return renderToStaticMarkup(createElement(Page));
  },
};

const { unescapeAll } = new MarkdownIt().utils;
const decode = (html) => html.replace(/&#?\w+;/g, (entity) => unescapeAll(entity));
const fence = (info, code = "Text.") => `\`\`\`${info}\n${code}\n\`\`\`\n`;

/** The attributes of the one preview in `html`, and the markup inside it. */
function previewIn(html) {
  const [, written, inside] = /<ax-check-preview((?: [\w-]+="[^"]*")*)>([^]*)<\/ax-check-preview>/.exec(html);
  const pairs = [...written.matchAll(/ ([\w-]+)="([^"]*)"/g)].filter(([, name]) => name !== "v-pre");
  return {
    attributes: Object.fromEntries(pairs.map(([, name, value]) => [name, decode(value)])),
    inside: inside.trim(),
  };
}

for (const [name, render] of Object.entries(PIPELINES)) {
  describe(name, () => {
    const attributesOf = (info, defaults) => previewIn(render(fence(info), defaults)).attributes;

    test("a marked fence becomes a preview, around the code block that it would have been", () => {
      const { attributes, inside } = previewIn(render(fence(`md ax-check editable path="my docs/A.md" files='[ ]'`)));
      assert.deepEqual(attributes, { path: "my docs/A.md", editable: "", files: "[ ]", value: "Text." });
      assert.equal(inside, render(fence("md")).trim());
    });

    test("other fences are left alone", () => {
      for (const info of ["", "md", "md editable", 'md title="run ax-check now"', "ax-checker"]) {
        assert.doesNotMatch(render(fence(info)), /ax-check-preview/, info);
      }
    });

    test("the text stays text, with its blank lines and indentation", () => {
      const code = '\n  {{ a }} {b} `c` &amp; \\" \'\n\n"></ax-check-preview><script>d()</script>\n';
      const { attributes, inside } = previewIn(render(fence("md ax-check", code)));
      assert.equal(attributes.value, code);
      assert.doesNotMatch(inside, /<script/);
    });

    test("it is found in a list in a quote", () => {
      const page = "> - Item\n>\n>   ```md ax-check\n>   One.\n>\n>   Two.\n>   ```\n";
      assert.equal(previewIn(render(page)).attributes.value, "One.\n\nTwo.");
    });

    test("a fence's settings replace the site's", () => {
      const defaults = { editable: true, catalogue: ["a"], options: { only: ["AXC-F"] }, path: "AGENTS.md" };
      assert.deepEqual(attributesOf(`md ax-check editable=false catalogue='["b", "c=d"]'`, defaults), {
        path: "AGENTS.md",
        catalogue: '["b", "c=d"]',
        options: '{"only":["AXC-F"]}',
        value: "Text.",
      });
    });

    test("the language stands in for a path", () => {
      const paths = ["ax-check", "markdown ax-check", "json{1} ax-check", "ts ax-check"].map(
        (info) => attributesOf(info).path,
      );
      assert.deepEqual(paths, ["README.md", "README.md", "tools.json", "example.ts"]);
    });

    test("a wrong setting stops the build, and says where", () => {
      for (const setting of ["catalogue=[a]", "options='{", "files", "path=", "editable=yes"]) {
        const expected = new RegExp(`fence at line 3, \`${/^\w+/.exec(setting)}\``);
        assert.throws(() => render(`# Page\n\n${fence(`md ax-check ${setting}`)}`), expected);
      }
    });
  });
}

test("the words that are not ax-check's stay on the fence, for the site's highlighter", () => {
  const page = fence(`js {1,2} ax-check options='{"only":[]}' title="a b"`);
  const { info } = new MarkdownIt().use(markdownItAxCheck).parse(page, {})[1];
  const processor = unified().use(remarkParse).use(remarkAxCheck);
  const { lang, meta } = processor.runSync(processor.parse(page)).children[0].children[0];
  assert.deepEqual([info, lang, meta], ['js {1,2} title="a b"', "js", '{1,2} title="a b"']);
});

test("both can be required", () => {
  const require = createRequire(import.meta.url);
  assert.match(
    new MarkdownIt().use(require("ax-check/markdown-it").markdownItAxCheck).render(fence("ax-check")),
    /^<ax-/,
  );
  const processor = unified().use(remarkParse).use(require("ax-check/remark").remarkAxCheck);
  assert.equal(processor.runSync(processor.parse(fence("ax-check"))).children[0].data.hName, "ax-check-preview");
});
