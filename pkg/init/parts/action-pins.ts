import type { Files } from "../files.ts";

/** Read as text, since the comment is part of a pin. */
const USES = /^[ \t]*(?:- +)?uses: +["']?(\w[\w.-]*\/[\w./-]+)@([\w./+-]+)["']?([ \t]+#[^\r\n]*)?/gm;

export const workflowPaths = (files: Files) => files.list(".github/workflows").filter((path) => /\.ya?ml$/.test(path));

export interface Pin {
  ref: string;
  /** With the blanks before it, or empty. */
  comment: string;
}

const isCommit = ({ ref }: Pin) => /^[0-9a-f]{40}$/.test(ref);

/** How a repository's workflows name the actions that they use. */
export class ActionPins {
  readonly #uses: (Pin & { action: string })[];

  constructor(files: Files) {
    this.#uses = workflowPaths(files)
      .flatMap((path) => [...files.peek(path).matchAll(USES)])
      .map(([, action = "", ref = "", comment = ""]) => ({
        action: action.toLowerCase(),
        ref,
        comment: comment.trimEnd(),
      }));
  }

  /** Many pin others' actions by commit, and GitHub's own by tag. So GitHub's own decide, if there are any. */
  get areCommits(): boolean {
    const own = this.#uses.filter(({ action }) => action.startsWith("actions/"));
    const deciding = own.length > 0 ? own : this.#uses;
    return deciding.filter(isCommit).length * 2 > deciding.length;
  }

  /** The most used one. */
  of(action: string): Pin | undefined {
    const pins = this.#uses.filter((use) => use.action === action);
    const count = ({ ref }: Pin) => pins.filter((pin) => pin.ref === ref).length;
    return pins.toSorted((a, b) => count(b) - count(a))[0];
  }
}
