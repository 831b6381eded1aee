import type { Ignore } from "ignore";
import { loadIgnore } from "#platform";

interface Level {
  matcher: Ignore;
  /** The way from the folder of the patterns to the current one. */
  route: string;
}

const newMatcher = (): Ignore => loadIgnore()({ ignorecase: false, allowRelativePaths: true });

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

  /** Whether a walk takes a child of this name. */
  lists(name: string, isFolder: boolean): boolean {
    return name !== ".git" && name !== "node_modules" && !this.ignores(isFolder ? `${name}/` : name);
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
