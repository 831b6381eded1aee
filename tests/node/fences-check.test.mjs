// The setting `check` of the remark and markdown-it plugins.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import { join, relative, resolve } from "node:path";
import { describe, test } from "node:test";
import { compileSync } from "@mdx-js/mdx";
import markdownItAxCheck from "ax-check/markdown-it";
import remarkAxCheck from "ax-check/remark";
import { buildSync } from "esbuild";
import MarkdownIt from "markdown-it";
import rehypeStringify from "rehype-stringify";
import remarkParse from "remark-parse";
import remarkRehype from "remark-rehype";
import { unified } from "unified";
import { folder, REPOSITORY } from "../support/cli.mjs";

const catalogue = ["order_create", "order_list"];
const STALE = "Call the `create_order` tool.\n";
const STALE_CALL = 'create_order({ id: 1 })\nmcp__server__create_order\n"\u202e"';
const GUIDE = "docs/guide.md";
const WARNS = { severity: { "AXC-F006": "warning" } };
const INFORMS = { severity: { "AXC-F006": "info" } };

const remark = (settings) =>
  unified().use(remarkParse).use(remarkAxCheck, settings).use(remarkRehype).use(rehypeStringify);
const markdownIt = (settings) => new MarkdownIt().use(markdownItAxCheck, settings);

const PIPELINES = {
  "markdown-it": (value, settings, path) => markdownIt(settings).render(value, { path }),
  remark: (value, settings, path) => String(remark(settings).processSync({ value, ...(path && { path }) })),
  MDX: (value, settings, path) =>
    String(compileSync({ value, ...(path && { path }) }, { remarkPlugins: [[remarkAxCheck, settings]] })),
};

const placeOf = ({ path, range: { start }, rule }) => `${path}:${start.line}:${start.column} ${rule}`;

function warningsOf(t) {
  const warnings = [];
  t.mock.method(console, "warn", (text) => warnings.push(text));
  return warnings;
}

for (const [name, render] of Object.entries(PIPELINES)) {
  describe(name, () => {
    function found(page, check = {}, path = GUIDE) {
      const findings = [];
      render(page, { catalogue, check: { report: (some) => findings.push(...some), ...check } }, path);
      return findings.map(placeOf);
    }

    test("an error stops the build, and says where", (t) => {
      const warnings = warningsOf(t);
      assert.throws(
        () => render(`# Guide\n\n${STALE}`, { catalogue, check: true }, resolve(GUIDE)),
        /^Error: docs\/guide\.md:3:11: error: `create_order` is not a tool.*`order_create`\? \[ax-check AXC-F006\]$/,
      );
      assert.deepEqual(warnings, []);
    });

    test("`failOn` says what stops it, and the rest is printed", (t) => {
      const warnings = warningsOf(t);
      const build = (check) => render(STALE, { catalogue, check }, GUIDE);
      build({ failOn: "never" });
      build({ options: WARNS });
      build({ options: INFORMS, failOn: "warning" });
      assert.throws(() => build({ options: WARNS, failOn: "warning" }), /: warning: /);
      assert.throws(() => build({ options: INFORMS, failOn: "info" }), /: info: /);
      const levels = warnings.map((text) => /^docs\/guide\.md:1:11: (\w+)/.exec(text)[1]);
      assert.deepEqual(levels, ["error", "warning", "info"]);
    });

    test("it is off by default, and changes no output", (t) => {
      const warnings = warningsOf(t);
      const page = `${STALE}\n\`\`\`md ax-check\nText.\n\`\`\`\n`;
      const plain = render(page, { catalogue }, GUIDE);
      for (const check of [false, undefined, { report() {} }]) {
        assert.equal(render(page, { catalogue, check }, GUIDE), plain);
      }
      assert.deepEqual(warnings, []);
    });

    test("its own catalogue and options replace those of the previews", () => {
      assert.deepEqual(found(STALE, { catalogue: { name: "shop", tools: ["create_order"] } }), []);
      const options = { disable: ["AXC-F006"] };
      render(STALE, { catalogue, options, check: true }, GUIDE);
      assert.throws(() => render(STALE, { catalogue, options, check: { options: {} } }, GUIDE), /AXC-F006/);
    });

    test("the faults of the catalogue and of the other files are not a page's", () => {
      const files = [
        { path: "AGENTS.md", content: STALE },
        { path: `./${GUIDE}`, content: STALE },
      ];
      assert.deepEqual(found("Text.\n", { catalogue: [{ name: "order_create", description: "TODO" }], files }), []);
    });

    test("a marked fence is not checked, and what follows it keeps its place", () => {
      const fence = (info) => `\`\`\`${info}\n${STALE_CALL}\n\`\`\``;
      const nested = (text) => `> - ${text.replaceAll("\n", "\n>   ")}`;
      for (const inside of [(text) => text, nested]) {
        assert.notDeepEqual(found(inside(fence("js"))), []);
        for (const lineEnd of ["\n", "\r\n"]) {
          const page = `${inside(fence("js ax-check"))}\n\n${STALE}`.replaceAll("\n", lineEnd);
          assert.deepEqual(found(page), [`${GUIDE}:7:11 AXC-F006`]);
        }
      }
      assert.deepEqual(found(`~~~js ax-check\n${STALE_CALL}`), []);
    });

    test("the path decides how a page is read", () => {
      assert.deepEqual(found("Text.\n", {}, "skills/a/SKILL.md"), ["skills/a/SKILL.md:1:1 AXC-S008"]);
      assert.deepEqual(found(STALE, { options: { ignore: ["docs/**"] } }, resolve(GUIDE)), []);
      assert.deepEqual(found(STALE, {}, "../guide.md"), ["../guide.md:1:11 AXC-F006"]);
      assert.deepEqual(found(STALE, {}, null), ["page.md:1:11 AXC-F006"]);
      assert.throws(() => found(STALE, {}, "guide.mdoc"), /guide\.mdoc was not checked: it is no kind of file/);
    });

    test("a wrong setting is named", () => {
      for (const [check, expected] of [
        ["yes", /`check` must be true, false or an object/],
        [catalogue, /`check` must be true, false or an object/],
        [{ catalog: [] }, /no setting `catalog`; it takes catalogue, /],
        [{ failOn: "warn" }, /`check.failOn` must be "error", /],
        [{ report: true }, /`check.report` must be a function/],
        [{ catalogue: "tools.json" }, /for `check`, catalogue must be a list/],
        [{ options: null }, /for `check`, options must be an object/],
        [{ options: { only: ["x"] } }, /for `check`, options\.only: there is no rule `x`/],
        [{ files: [null] }, /for `check`, files\[\d\] must be an object/],
      ]) {
        assert.throws(() => render("", { check }), { name: "TypeError", message: expected });
      }
    });
  });
}

describe("remark's messages", () => {
  /** As remark-cli's engine passes a file. */
  const given = (value) => ({ value, path: GUIDE, data: { unifiedEngineGiven: true } });

  test("each finding is one, and where they are shown nothing is printed or thrown", (t) => {
    const warnings = warningsOf(t);
    const { messages } = remark({ catalogue, check: true }).processSync(given(Buffer.from(STALE)));
    const [{ source, ruleId, fatal, place, actual, expected, note }] = messages;
    assert.match(messages.join("\n"), /^docs\/guide\.md:1:11-1:23: `create_order` is not a tool.*$/);
    assert.deepEqual([source, ruleId, fatal, expected], ["ax-check", "AXC-F006", true, ["order_create"]]);
    assert.equal(STALE.slice(place.start.offset, place.end.offset), actual);
    assert.match(note, /served name/);
    assert.deepEqual(warnings, []);
  });

  test("their level follows the finding's and `failOn`", () => {
    const fatalWith = (check) => remark({ catalogue, check }).processSync(given(STALE)).messages[0].fatal;
    const checks = [
      { failOn: "never" },
      { options: WARNS },
      { options: INFORMS },
      { options: INFORMS, failOn: "info" },
    ];
    assert.deepEqual(checks.map(fatalWith), [false, false, undefined, true]);
  });

  test("Docusaurus's second compilation does not repeat them", (t) => {
    const warnings = warningsOf(t);
    const processor = remark({ catalogue, check: { failOn: "never" } });
    for (const compilerName of ["client", "server"]) processor.processSync({ value: STALE, data: { compilerName } });
    assert.equal(warnings.length, 1);
  });

  test("MDX is checked inside its components", () => {
    const value = `import Tab from "./tab.js"\n\n<Tab>\n    ${STALE}\n    \`\`\`js ax-check\n    "\u202e"\n    \`\`\`\n</Tab>\n`;
    const remarkPlugins = [[remarkAxCheck, { catalogue, check: { report() {} } }]];
    const { messages } = compileSync({ value, path: "docs/guide.mdx" }, { remarkPlugins });
    assert.deepEqual(
      messages.map(({ name }) => name),
      ["docs/guide.mdx:4:15-4:27"],
    );
  });

  test("a tree without its file does not pass unchecked", () => {
    const processor = remark({ catalogue, check: true });
    assert.throws(() => processor.runSync(processor.parse(STALE)), /needs the page's text/);
  });

  test("a preview is written back to Markdown as the fence that it was", () => {
    const processor = remark({ check: true });
    const page = "```md ax-check editable\nText.\n```\n";
    const [preview] = unified().use(remarkAxCheck, { check: true }).runSync(processor.parse(page), page).children;
    const [{ handlers }] = processor.freeze().data("toMarkdownExtensions");
    assert.equal(handlers[preview.type](preview, undefined, { handle: ({ meta }) => meta }), "ax-check editable");
  });
});

describe("markdown-it's hosts", () => {
  const FRONT_MATTER = "---\ntitle: Guide\n---\n";
  const BODY = `\`\`\`js ax-check\n${STALE_CALL}\n\`\`\`\n\n${STALE}`;
  const site = folder({
    "guide.md": `\uFEFF${FRONT_MATTER}${BODY}`.replaceAll("\n", "\r\n"),
    "includes.md": `<!--@include: ./part.md-->\n\n${STALE}`,
  });
  const md = markdownIt({ catalogue, check: { report() {} } });

  function found(text, env) {
    md.render(text, env);
    return env.axCheckFindings?.map(({ path, range }) => `${relative(site, path)}:${range.start.line}`);
  }

  test("lines count the front matter that a host has stripped", () => {
    assert.deepEqual(found(BODY, { path: join(site, "guide.md") }), ["guide.md:10"]);
  });

  test("a text that is not the saved one is checked as it is", () => {
    assert.deepEqual(found(`${STALE}\nMore.\n`, { path: join(site, "guide.md") }), ["guide.md:1"]);
  });

  test("VitePress's page is the saved file, before includes and rewrites", () => {
    const env = { path: join(site, "rewritten.md"), realPath: join(site, "includes.md") };
    assert.deepEqual(found(`One.\n\nTwo.\n\n${STALE}`, env), ["includes.md:3"]);
  });

  test("a wrong setting is placed in the saved file, with or without `check`", () => {
    const wrong = "```md ax-check files=[\nText.\n```\n";
    const pages = folder({ "wrong.md": `\uFEFF${FRONT_MATTER}<!--@include: ./part.md-->\n\n${wrong}` });
    const path = join(pages, "wrong.md");
    const saysIt = (place) => (error) => error.message.includes(`the fence at ${place}, `);
    for (const each of [md, markdownIt()]) {
      for (const env of [{ path }, { path: join(pages, "rewritten.md"), realPath: path }]) {
        assert.throws(() => each.render(`One.\n\n${wrong}`, env), saysIt(`${path}:6`));
      }
      const included = wrong.replace("files", "options");
      assert.throws(() => each.render(included, { path }), saysIt(`line 1 of the text rendered for ${path}`));
    }
  });

  test("VitePress's excerpts, titles and search index are not pages", (t) => {
    const path = join(site, "guide.md");
    assert.equal(found(BODY, { realPath: path, content: `${BODY}\nMore.` }), undefined);
    markdownIt({ catalogue, check: true }).renderInline(STALE);
    globalThis.VITEPRESS_CONFIG = {};
    t.after(() => delete globalThis.VITEPRESS_CONFIG);
    assert.equal(found(BODY, { path }), undefined);
    assert.deepEqual(found(BODY, { path, realPath: path, content: BODY }), ["guide.md:10"]);
  });
});

describe("loading", () => {
  test("the plugins check when they are required too", () => {
    const require = createRequire(import.meta.url);
    const settings = { catalogue, check: true };
    const md = new MarkdownIt().use(require("ax-check/markdown-it").default, settings);
    assert.throws(() => md.render(STALE), /AXC-F006/);
    const processor = unified().use(remarkParse).use(require("ax-check/remark").default, settings);
    assert.throws(() => processor.runSync(processor.parse(STALE), STALE), /AXC-F006/);
  });

  test("a bundle for browsers takes in nothing but the plugin", () => {
    for (const name of ["remark.js", "remark.cjs", "markdown-it.js", "markdown-it.cjs"]) {
      const options = { absWorkingDir: REPOSITORY, bundle: true, write: false, metafile: true, format: "esm" };
      const { metafile } = buildSync({ ...options, entryPoints: [`dist/${name}`] });
      assert.deepEqual(Object.keys(metafile.inputs), [`dist/${name}`]);
    }
  });

  test("only `check` needs Node, and says so", () => {
    const script = `
      import plugin from "ax-check/remark";
      delete process.getBuiltinModule;
      plugin({ catalogue: ["a"] })({ type: "root" });
      try { plugin({ check: true }); } catch ({ message }) { console.log(message); }`;
    const output = execFileSync(process.execPath, ["--input-type=module", "-e", script], { cwd: REPOSITORY });
    assert.match(String(output), /`check` runs only in Node, from 20\.16/);
  });
});
