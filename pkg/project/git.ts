import { join, relative, resolve, sep } from "node:path";
import type { Disk } from "./disk.ts";
import { IgnoreRules } from "./ignore-rules.ts";
import type { Root } from "./root.ts";

/** In a worktree or a submodule, .git is a file that points to git's `own` folder. Worktrees share a `common` one. */
export function gitFolders(disk: Disk, repository: string): { own: string; common: string } {
  const dotGit = join(repository, ".git");
  const pointer = disk.readOptionalText(dotGit)?.match(/^gitdir: (.+)$/m)?.[1];
  if (!pointer) return { own: dotGit, common: dotGit };
  const own = resolve(repository, pointer.trim());
  return { own, common: resolve(own, disk.readOptionalText(join(own, "commondir"))?.trim() ?? ".") };
}

type Setting = "sparse" | "sparseCheckout" | "symlinks";

/** What the repository's own config says of a setting, for where git is not asked. The section is not looked at. */
export function gitSetting(disk: Disk, repository: string, name: Setting): boolean | undefined {
  const { own, common } = gitFolders(disk, repository);
  const text = [join(common, "config"), join(own, "config.worktree")]
    .map((file) => disk.readOptionalText(file))
    .join("\n");
  const last = [...text.matchAll(new RegExp(String.raw`^[ \t]*${name}[ \t]*(?:=[ \t]*(\w+)|\r?$)`, "gim"))].at(-1);
  // A name alone means true.
  return last && /^(true|yes|on|1)$/i.test(last[1] ?? "true");
}

export function hasGitSetting(disk: Disk, repository: string, name: Setting): boolean {
  return gitSetting(disk, repository, name) === true;
}

/** What applies at the root before its own .gitignore: info/exclude, and the .gitignore files above it. */
export function inheritedRules(disk: Disk, { location, repository }: Root): IgnoreRules {
  const rules = new IgnoreRules();
  if (!repository) return rules;
  rules.add(repository, disk.readOptionalText(join(gitFolders(disk, repository).common, "info", "exclude")));
  let folder = repository;
  for (const name of relative(repository, location).split(sep).filter(Boolean)) {
    rules.add(folder, disk.readOptionalText(join(folder, ".gitignore")));
    // A project in an ignored folder is no part of the repository around it.
    if (!rules.lists(folder, name, true)) return new IgnoreRules();
    folder = join(folder, name);
  }
  return rules;
}

/** Submodules that are not checked out too, which leave only an empty folder or none. */
export function declaredSubmodules(disk: Disk, root: string): string[] {
  const text = disk.readOptionalText(join(root, ".gitmodules")) ?? "";
  return [...text.matchAll(/^[ \t]*path[ \t]*=[ \t]*"?([^"\r\n]+)/gm)].map(([, path = ""]) =>
    path.trim().replace(/\/$/, "").normalize("NFC"),
  );
}
