// The remark and markdown-it plugins. tests/sites runs them in real sites.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { describe, test } from "node:test";
import { evaluateSync } from "@mdx-js/mdx";
import markdownItAxCheck from "ax-check/markdown-it";
import remarkAxCheck from "ax-check/remark";
import { lintSurface } from "ax-check/slim";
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

const fencesIn = (page) => new MarkdownIt().parse(page, {}).filter(({ type }) => type === "fence");
const tildes = (info, code = "Text.\n") => `~~~${info}\n${code}~~~\n`;

/** The marked fences that the docs show, each inside a fence of its own. */
const EXAMPLES = fencesIn(readFileSync(new URL("../../docs/widget.md", import.meta.url), "utf8"))
  .flatMap(({ content }) => fencesIn(content))
  .filter(({ info }) => info.includes("ax-check"));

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

    test("JSON arrives as it is written", () => {
      const texts = ['say "a b"', "it's", "a' b='c", "C:\\a\\", "\\.", "a\nb", "&amp; &quot; &no;", "`a`  $& 🎉"];
      for (const json of [...texts.map((text) => [text]), texts].map((list) => JSON.stringify(list))) {
        const page = tildes(`md catalogue='${json}' title="a b" files='${json}' ax-check`);
        const quoted = `\uFEFFText.\r\n\r\n> ${page.trim().replaceAll("\n", "\r\n> ")}`;
        for (const each of [page, quoted]) {
          const { catalogue, files } = previewIn(render(each)).attributes;
          assert.deepEqual([catalogue, files], [json, json]);
        }
      }
    });

    test("the quotes of other words hide no setting", () => {
      for (const other of ["[Bob's]", "title=it's", `title='5" disk'`, 'title="a \\"b\\" c"']) {
        assert.equal(attributesOf(`md ax-check ${other} catalogue='["a"]'`).catalogue, '["a"]', other);
      }
      assert.equal(attributesOf('md ax-check catalogue="[\\"a b\\"]"').catalogue, '["a b"]');
    });

    test("each example of the docs becomes a preview that has a finding", () => {
      assert.ok(EXAMPLES.length >= 3);
      for (const { markup, info, content } of EXAMPLES) {
        const page = `${markup}${info}\n${content}${markup}\n`;
        const { path, value, catalogue, options = "{}", files = "[]" } = previewIn(render(page)).attributes;
        const tools = JSON.parse(catalogue ?? "[]").map((tool) => (typeof tool === "string" ? { name: tool } : tool));
        const given = { ...JSON.parse(options), ...(catalogue && { servers: [{ name: "server", tools }] }) };
        const { findings } = lintSurface([{ path, content: value }, ...JSON.parse(files)], given);
        assert.ok(
          findings.some((finding) => finding.path === path),
          info,
        );
      }
    });

    test("the language stands in for a path", () => {
      const paths = ["ax-check", "markdown ax-check", "json{1} ax-check", "ts ax-check"].map(
        (info) => attributesOf(info).path,
      );
      assert.deepEqual(paths, ["README.md", "README.md", "tools.json", "example.ts"]);
    });

    test("a misspelt setting stops the build, and is named", () => {
      for (const [word, meant] of [
        [`catalog='["a"]'`, "catalogue"],
        ["Catalogue=tools.json", "catalogue"],
        ["option='{}'", "options"],
        ["file='[]'", "files"],
        ["paht=AGENTS.md", "path"],
        ["editible", "editable"],
      ]) {
        const expected = new RegExp(`line 1, \`${/^\w+/.exec(word)}\` is not a setting. Did you mean \`${meant}\``);
        assert.throws(() => render(fence(`md ax-check ${word}`)), expected);
      }
      assert.throws(() => render("", { catalog: [] }), /the plugin has no setting `catalog`; it takes .*catalogue/);
    });

    test("other tools' settings are not taken for misspelt ones", () => {
      const words = `{1,3} title="a" file=./a.js filename=a lines=2 caption='b' [tab] ins={2} math live editor :line-numbers`;
      assert.deepEqual(attributesOf(`patch ax-check ${words}`), { path: "example.patch", value: "Text." });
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

test("what an earlier remark plugin adds to a fence stays, and the JSON is still as written", () => {
  const addWords = () => (tree) => void (tree.children[0].meta += " ax-check showLineNumbers");
  const processor = unified().use(remarkParse).use(addWords).use(remarkAxCheck);
  const page = fence(`md catalogue='["a \\" b"]'`);
  const [{ data, children }] = processor.runSync(processor.parse(page), page).children;
  assert.deepEqual([data.hProperties.catalogue, children[0].meta], ['["a \\" b"]', "showLineNumbers"]);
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
