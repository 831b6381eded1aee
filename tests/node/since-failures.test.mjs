// A change that git could not read in full must not pass.

import assert from "node:assert/strict";
import { delimiter } from "node:path";
import { describe, test } from "node:test";
import { folder, json, run } from "../support/cli.mjs";
import { doc, ENV, GIT, GUIDE, messages, rates, Repo, script, stopHook, ZONES } from "../support/git.mjs";
import { NEEDS_SH } from "../support/platform.mjs";

const RENAMED = "The function `quoteRate` was renamed to `quoteTariff` in this change.";

function renamed() {
  const repo = new Repo();
  repo.commit({ "AGENTS.md": GUIDE, "src/zones.js": ZONES, "src/rates.js": rates("quoteRate") });
  repo.commit({ "src/rates.js": rates("quoteTariff") });
  return repo;
}

async function refusal({ root }, args, env) {
  const { code, stdout, stderr } = await run(root, args, { inherit: ENV, env });
  assert.deepEqual({ code, stdout }, { code: 2, stdout: "" });
  return stderr;
}

/** A git that does something else in place of one command. */
function gitThat(command, does) {
  const place = folder();
  script(place, "git", `case " $* " in *" ${command} "*) ${does};; esac\nexec "${GIT}" "$@"`);
  return { PATH: place + delimiter + ENV.PATH };
}

for (const filter of ["blob:none", "tree:0"]) {
  test(`a clone with the filter ${filter} is refused, and works after the cure that is named`, async () => {
    const clone = renamed().clone(`--filter=${filter}`);
    await refusal(clone, ["--since", "HEAD~", "--staged"]);
    const [, cure] = /The clone is partial.*`git (.*)`/.exec(await refusal(clone, ["--since", "HEAD~"]));
    clone.git(...cure.split(" "));
    assert.deepEqual(messages(await json(clone.root, ["--since", "HEAD~"], { inherit: ENV })), [RENAMED]);
  });
}

test("a partial clone that lacks only older blobs works", async () => {
  const clone = renamed().clone("--filter=blob:none");
  clone.change({ "CLAUDE.md": doc("See `src/absent.js` and `printLabel()`.") });
  assert.deepEqual(messages(await json(clone.root, ["--since", "HEAD"], { inherit: ENV })), [
    "There is no `src/absent.js` in this repository.",
  ]);
});

describe("exit 2 when git", () => {
  const repo = renamed().change({ "CLAUDE.md": doc("See `src/absent.js`.") });

  for (const command of ["merge-base", "ls-files", "diff-index", "--batch-check", "--batch", "rev-list"]) {
    test(`fails in ${command}`, NEEDS_SH, async () => {
      assert.match(await refusal(repo, ["--since", "HEAD~"], gitThat(command, "exit 128")), /git fsck/);
    });
  }

  test("times out", NEEDS_SH, async () => {
    const env = gitThat("--batch", "exec sleep 60");
    assert.match(await refusal(repo, ["--since", "HEAD~", "--timeout", "1"], env), /took too long.*--timeout/);
  });

  test("cannot say what HEAD is", NEEDS_SH, async () => {
    assert.match(await refusal(repo, ["--staged"], gitThat("--verify", "exit 128")), /cannot tell what changed/);
  });
});

test("the hook says that git failed", NEEDS_SH, async () => {
  const clone = renamed().clone();
  clone.commit({ "src/zones.js": null });
  assert.match(await stopHook(clone.root, gitThat("--boundary", "exit 128")), /cannot tell what changed/);
});
