import type { Override, Plan } from "../core/types.ts";
import { GitError } from "../history/git.ts";
import type { FileSet } from "../project/file-set.ts";
import { hasGitSetting } from "../project/git.ts";
import { pathOf } from "../project/paths.ts";
import type { Site } from "../project/settings.ts";
import type { Listing } from "../project/walk.ts";
import { ConflictError, hasConflictMarkers, mayHaveConflicts } from "./conflicts.ts";
import { type IndexEntry, isAbsent, SYMLINK } from "./git-index.ts";
import { Overlay, UNKNOWN_CONTENT } from "./overlay.ts";
import type { LeftOut } from "./sparse.ts";
import type { StandInLinks } from "./stand-in-links.ts";
import { findStandIns } from "./stand-ins.ts";
import type { Tracked } from "./tracked.ts";

/** Nothing if git was not asked. */
type Answer = Tracked | GitError | undefined;

const trackedIn = (answer: Answer) => (answer instanceof GitError ? undefined : answer);

/** What git's index adds to the files on disk. */
export class Checkout {
  /** Its disk also has the files that a sparse checkout leaves out, and symlinks in the place of their stand-ins. */
  readonly site: Site;
  readonly standIns: StandInLinks | undefined;
  readonly #top: string;
  readonly #answer: Answer;
  readonly #leftOut: LeftOut | undefined;
  /** It is sparse, and git has not said what it leaves out. */
  readonly #isBlind: boolean;

  private constructor(site: Site, top: string, answer: Answer, leftOut?: LeftOut, standIns?: StandInLinks) {
    const { disk, root } = site;
    this.site = leftOut ? { ...site, disk: disk.withSystem(new Overlay(disk, root, leftOut.stored, false)) } : site;
    this.standIns = standIns;
    this.#top = top;
    this.#answer = answer;
    this.#leftOut = leftOut;
    this.#isBlind = !trackedIn(answer) && hasGitSetting(disk, top, "sparseCheckout");
  }

  static async of(site: Site, top: string, answer: Answer): Promise<Checkout> {
    const tracked = trackedIn(answer);
    const absent = tracked?.index.filter((entry) => entry.isLeftOut && isAbsent(entry)) ?? [];
    const leftOut =
      tracked && absent.length > 0 ? await (await import("./sparse.ts")).readLeftOut(site, tracked, absent) : undefined;
    const standIns = findStandIns(site.disk, top, tracked?.index);
    const linked = standIns ? { ...site, disk: site.disk.seenThrough(standIns) } : site;
    return new Checkout(linked, top, answer, leftOut, standIns);
  }

  /** The same checkout, with some files known by name only. */
  withholding(locations: readonly string[]): Checkout {
    if (locations.length === 0) return this;
    const stored = new Map(this.#leftOut?.stored);
    for (const location of locations) stored.set(location, { kind: "file", content: UNKNOWN_CONTENT });
    const withheld = [...this.withheld, ...locations.map((location) => pathOf(this.site.root, location))];
    const leftOut = { stored, withheld, hidesCode: true, globs: this.#leftOut?.globs ?? [] };
    return new Checkout(this.site, this.#top, this.#answer, leftOut, this.standIns);
  }

  /** The paths of the files whose content is unknown. */
  get withheld(): readonly string[] {
    return this.#leftOut?.withheld ?? [];
  }

  /** The locations of the files on disk whose edits git has been told not to see. */
  get unwatched(): string[] {
    const index = trackedIn(this.#answer)?.index ?? [];
    return index.flatMap((entry) => (entry.isAssumed || (entry.isLeftOut && !isAbsent(entry)) ? entry.location : []));
  }

  /** Adds the tracked files to a walk, and says what it could not see. */
  complete(finishWalk: (tracked: readonly string[]) => Listing): Listing {
    const listing = finishWalk((trackedIn(this.#answer)?.index ?? []).map(({ location }) => location));
    listing.hidesCode = this.#isBlind || (this.#leftOut?.hidesCode ?? false);
    if (!this.#isBlind) return listing;
    listing.opaque.add("");
    for (const entry of listing.entries.values())
      entry.isWithheld = entry.isLinked && !this.site.disk.has(entry.location);
    return listing;
  }

  /** What git could not tell. */
  get gaps(): Pick<Plan, "unseen" | "unlisted"> {
    const unseen = this.#isBlind ? "names" : this.withheld.length > 0 ? "contents" : undefined;
    return { unseen, unlisted: this.#answer instanceof GitError ? this.#answer.message : undefined };
  }

  /** What is not on disk tells about the other files, but nobody could open it to mend a finding. */
  get unreported(): Override[] {
    const files = this.#leftOut?.globs ?? [];
    return files.length > 0 ? [{ files, disable: ["AXC-D", "AXC-F", "AXC-G", "AXC-H", "AXC-S", "AXC-V"] }] : [];
  }

  /** Throws a ConflictError if any of the files is unmerged and still has its markers. */
  assertResolved(files: FileSet): void {
    const { disk, root } = this.site;
    const unmerged =
      trackedIn(this.#answer)?.index.flatMap(({ isUnmerged, location }) => (isUnmerged ? location : [])) ??
      (mayHaveConflicts(disk, this.#top) ? [...files.locations.values()] : []);
    const marked = unmerged.filter((location) => hasConflictMarkers(files.fileAt(location)?.content ?? ""));
    if (marked.length > 0) throw new ConflictError(root, marked);
  }

  /** Whether a later listing has the same files in the same state. Staging an edit changes neither. */
  agreesWith(later: Answer): boolean {
    const [before = [], now = []] = [this.#answer, later].map((answer) => trackedIn(answer)?.index);
    const keyOf = (entry?: IndexEntry) =>
      `${entry?.isUnmerged} ${(entry?.isLeftOut || entry?.mode === SYMLINK) && entry.blob} ${entry?.location}`;
    return before.length === now.length && before.every((entry, at) => keyOf(entry) === keyOf(now[at]));
  }
}
