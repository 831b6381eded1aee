import { join, relative, resolve, sep } from "node:path";
import type { default as ignore, Ignore } from "ignore";
import type { Disk } from "./disk.ts";
import type { Root } from "./root.ts";

interface Level {
  matcher: Ignore;
  /** The way from the folder of the patterns to the current one. */
  route: string;
}

let createMatcher: typeof ignore | undefined;

function newMatcher(): Ignore {
  // Loaded on use, to keep the start short.
  createMatcher ??= require("ignore") as typeof ignore;
  return createMatcher({ ignorecase: false, allowRelativePaths: true });
}

/** The ignore files that apply in one folder, innermost first. */
export class IgnoreRules {
  readonly #levels: readonly Level[];

  constructor(levels: readonly Level[] = []) {
    this.#levels = levels;
  }

  with(patterns: string | undefined): IgnoreRules {
    if (!patterns) return this;
    return new IgnoreRules([{ matcher: newMatcher().add(patterns), route: "" }, ...this.#levels]);
  }

  /** A folder's name ends with a slash. */
  ignores(name: string): boolean {
    for (const { matcher, route } of this.#levels) {
      const { ignored, unignored } = matcher.test(route + name);
      if (ignored || unignored) return ignored;
    }
    return false;
  }

  /** The rules inside a folder that is not ignored. */
  enter(name: string): IgnoreRules {
    const levels = this.#levels.map(({ matcher, route }) => {
      const inner = `${route}${name}/`;
      if (!matcher.ignores(inner)) return { matcher, route: inner };
      // An inner file took this folder back. The outer matcher has to learn that, or it ignores all the contents.
      const exception = `!/${inner.replace(/[\\*?[\]]/g, "\\$&")}`;
      return { matcher: newMatcher().add(matcher).add(exception), route: inner };
    });
    return new IgnoreRules(levels);
  }
}

/** In a worktree or a submodule, .git is a file that points to git's `own` folder. Worktrees share a `common` one. */
export function gitFolders(disk: Disk, repository: string): { own: string; common: string } {
  const dotGit = join(repository, ".git");
  const pointer = disk.readOptionalText(dotGit)?.match(/^gitdir: (.+)$/m)?.[1];
  if (!pointer) return { own: dotGit, common: dotGit };
  const own = resolve(repository, pointer.trim());
  return { own, common: resolve(own, disk.readOptionalText(join(own, "commondir"))?.trim() ?? ".") };
}

/** What applies at the root before its own .gitignore: info/exclude, and the .gitignore files above it. */
export function inheritedRules(disk: Disk, { location, repository }: Root): IgnoreRules {
  if (!repository) return new IgnoreRules();
  let rules = new IgnoreRules().with(
    disk.readOptionalText(join(gitFolders(disk, repository).common, "info", "exclude")),
  );
  let folder = repository;
  for (const name of relative(repository, location).split(sep).filter(Boolean)) {
    rules = rules.with(disk.readOptionalText(join(folder, ".gitignore")));
    // A project in an ignored folder is no part of the repository around it.
    if (rules.ignores(`${name}/`)) return new IgnoreRules();
    rules = rules.enter(name);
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
