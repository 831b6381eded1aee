// Versions, dependencies and package managers. What is reported stands in «…».

import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { assertMarked, fence } from "../support/marked.mjs";

const json = (value) => JSON.stringify(value, null, 2);
const npm = (dependencies, more) => ({ "package.json": json({ name: "desk", dependencies, ...more }) });
const stack = (...items) => ({ "AGENTS.md": `## Stack\n\n${items.map((item) => `- ${item}\n`).join("")}` });
const fixesOf = (findings) => findings.map(({ fix }) => fix?.edits.map(({ text }) => text).join());

describe("a version is compared with", () => {
  const MANIFESTS = {
    "package.json": [
      npm({ next: "^15.1.0", "@angular/core": "~19.2.0", tailwindcss: "4.1.0" }, { engines: { node: ">=22.12" } }),
      ["Next.js «14»", "Angular «19.1»", "Tailwind v4", "Node «20»+", "Node `>=«18»`", "Node 22+", "Node 24"],
    ],
    "pnpm's catalogue": [
      { ...npm({ vite: "catalog:" }), "pnpm-workspace.yaml": "catalog:\n  vite: ^7.0.0\n" },
      ["Vite «6»", "Vite 7"],
    ],
    "pyproject.toml": [
      { "pyproject.toml": '[project]\nrequires-python = ">=3.11"\ndependencies = ["Django[argon2]>=5.1,<6"]\n' },
      ["Python «3.9» or later", "Python 3.12", "Django «4.2»", "Django 5"],
    ],
    "Poetry's tables": [
      { "pyproject.toml": '[tool.poetry.dependencies]\npython = "^3.12"\nflask = { version = "^3.0" }\n' },
      ["Python «3.10»+", "Flask «2»"],
    ],
    "requirements.txt": [{ "requirements.txt": "celery==5.4.0  # jobs\n-e .\n" }, ["Celery «5.2»", "Celery 5"]],
    "go.mod": [
      { "go.mod": "module a.example/desk\n\ngo 1.24.2\n\nrequire (\n\tgithub.com/go-chi/chi/v5 v5.2.0\n)\n" },
      ["Go «1.22»", "Go 1.24+", "Chi v«4»"],
    ],
    "Cargo.toml": [
      { "Cargo.toml": '[package]\nrust-version = "1.85"\nedition = "2024"\n[dependencies]\naxum = "0.8"\n' },
      ["Rust «1.75»+", "Rust «2021»", "axum «0.7»", "axum 0.8"],
    ],
    "a Gemfile": [{ Gemfile: 'ruby "3.4.1"\ngem "rails", "~> 8.0"\n' }, ["Ruby «3.2»", "Rails «7.1»", "Rails 8.1"]],
    "composer.json": [
      { "composer.json": json({ require: { php: "^8.3", "laravel/framework": "^11.0|~12.1" } }) },
      ["PHP «8.1»+", "Laravel «10»", "Laravel 12.4"],
    ],
    "Gradle's files": [
      {
        "gradle/libs.versions.toml": '[versions]\nkotlin = "2.1.0"\n',
        "app/build.gradle.kts": "android { compileSdk = 36 }\nkotlin { jvmToolchain(21) }\n",
      },
      ["Kotlin «1.9»", "Android SDK «35»", "JDK «17»", "JDK 25"],
    ],
    "pom.xml": [
      {
        "pom.xml":
          "<project><parent><artifactId>spring-boot-starter-parent</artifactId><version>${boot}</version></parent>" +
          "<properties><boot>3.4.1</boot><java.version>21</java.version></properties></project>",
      },
      ["Spring Boot «3.2»", "Java «17»"],
    ],
    "a csproj": [
      { "Desk.csproj": "<Project><PropertyGroup><TargetFramework>net10.0</TargetFramework></PropertyGroup></Project>" },
      [".NET «9» SDK", ".NET 10"],
    ],
    "Package.swift": [
      { "Package.swift": '// swift-tools-version: 6.1\n.package(url: "https://a.example/vapor.git", from: "4.0.0")' },
      ["Swift «5.9»+", "Vapor «3»"],
    ],
    "a pin": [{ ".nvmrc": "v22.3.0\n", ".tool-versions": "ruby 3.4.1\n" }, ["Node «20»", "Node 20+", "Ruby «3.3»"]],
    "what a locked dependency needs": [
      { ...npm({ next: "16" }), "pnpm-lock.yaml": "packages:\n\n  next@16.3.0:\n    engines: {node: '>=20.9.0'}\n" },
      ["Node.js «18»+", "Node.js 20+"],
    ],
    "a lockfile, where the manifest is silent": [
      { Gemfile: 'gem "puma"\n', "Gemfile.lock": "GEM\n  specs:\n    puma (7.0.4)\n" },
      ["Puma «6»", "Puma 7.0"],
    ],
  };
  for (const [name, [files, items]] of Object.entries(MANIFESTS)) {
    test(name, () => assertMarked({ ...files, ...stack(...items) }));
  }
});

describe("versions", () => {
  const APP = npm({ react: "^19.1.0", postgres: "^3.4.0", redis: "^4.7.0" }, { engines: { node: "^22.12 || >=24" } });

  test("a finding has both sides, and its fix keeps the text's style", async () => {
    const badge = "![Node «18»+](https://img.shields.io/badge/node-18%2B-green)";
    const findings = await assertMarked({
      ...APP,
      ...stack("React v«18.2».x", "**Node version**: «^20.0.0 || >=22»"),
      "README.md": `${badge}\n\n## Requirements\n\n| Part | Version |\n|---|---|\n| React | «18» |\n`,
    });
    assert.equal(findings[0].message, "`AGENTS.md` says React v18.2; package.json:4 asks for `^19.1.0`.");
    assert.deepEqual(fixesOf(findings), ["19.1", "^22.12 || >=24", "22,22", "19"]);
  });

  test("a story, a feature, a service and another package are left alone", () =>
    assertMarked({
      ...APP,
      "AGENTS.md": [
        "We moved from React 18 last spring. Since React 18, effects run twice.",
        "Do not write for React 17.",
        "- Use Node 18+ fetch, and no library",
        "## Stack",
        "- PostgreSQL 16, Redis 7 and React Query 5",
        "## Roadmap",
        "- React 20",
      ].join("\n\n"),
    }));

  test("one workspace that agrees is enough, unless the text names another", () =>
    assertMarked({
      "apps/admin/package.json": json({ dependencies: { react: "^18.3.0" } }),
      "apps/shop/package.json": json({ dependencies: { react: "^19.1.0" } }),
      "apps/shop/AGENTS.md": "Built with React «18».",
      ...stack("React 18", "`apps/shop`: React «18»"),
    }));

  test("history tells which fact a loose statement is about", async () => {
    const guide = (version) => ({ "AGENTS.md": `Components follow the rules of React ${version}.` });
    await assertMarked([{ ...npm({ react: "^18.3.0" }), ...guide("«18»") }, npm({ react: "^19.1.0" })]);
    await assertMarked([npm({ react: "^19.1.0" }), guide("18")]);
  });

  test("a change answers for the version that it moves, and for no other", () =>
    assertMarked(
      [
        { Gemfile: 'gem "rails", "~> 7.1"\ngem "puma", "~> 7.0"\n', ...stack("Rails «7.1»", "Puma 5") },
        { Gemfile: 'gem "rails", "~> 8.0"\ngem "puma", "~> 7.0"\n' },
      ],
      { since: true },
    ));

  test("the project's own chart", () => {
    const chart = (version) => ({ "charts/desk/Chart.yaml": `name: desk\nversion: ${version}\n` });
    const readme = fence("sh", "helm install desk oci://a.example/charts/desk --version «1.0.0»");
    return assertMarked([{ ...chart("1.0.0"), "README.md": readme }, chart("1.1.0")]);
  });
});

describe("dependencies", () => {
  const before = npm({ "radix-vue": "^1.0.0", vue: "^3.5.0" });
  const after = npm({ "reka-ui": "^2.0.0", vue: "^3.5.0" });

  for (const since of [false, true]) {
    test(`one that was swapped has its successor${since ? ", in a change" : ""}`, async () => {
      const [finding] = await assertMarked([{ ...before, ...stack("Vue", "«Radix Vue»") }, after], { since });
      assert.match(finding.message, /removed from `package.json` in .*, and `reka-ui` took its place/);
    });
  }

  test("one that the code still uses, or that the text forbids, is left alone", async () => {
    await assertMarked([
      { ...npm({ prettier: "3" }), "AGENTS.md": "Format with Prettier." },
      { ...npm({}), "tidy.sh": "npx prettier --write ." },
    ]);
    await assertMarked([{ ...before, "AGENTS.md": "Never build with Radix Vue." }, after]);
  });

  test("a package manager that the project rules out", async () => {
    const findings = await assertMarked({
      ...npm({}, { scripts: { preinstall: "npx only-allow pnpm" } }),
      "AGENTS.md": `${fence("sh", "«npm» install", "npm install -g pnpm")}\n## Never\n\nDo not run \`yarn add x\`.`,
      "README.md": `## Install\n\n${fence("sh", "npm install desk")}\n## Development\n\n${fence("sh", "«npm» ci")}`,
    });
    assert.deepEqual(fixesOf(findings), ["pnpm", undefined]);
  });
});
