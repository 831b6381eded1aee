import { join } from "node:path";
import type { Checkout } from "../checkout/checkout.ts";
import type { Alterations, Options, Outcome } from "../core/types.ts";
import { readBlobs, sizesOf } from "../history/blobs.ts";
import { GitError, GitLimitError } from "../history/git.ts";
import type { Repository } from "../history/repository.ts";
import { UserError } from "../project/errors.ts";
import type { LoadOptions } from "../project/options.ts";
import { CONFIG_FILE, type Root } from "../project/root.ts";
import { listed, loadSettings, type SettingLocations, type Site } from "../project/settings.ts";
import { lastCommit, mergeBase } from "./base.ts";
import { type Difference, readDifference } from "./difference.ts";
import { isPartialClone, refuse } from "./failure.ts";
import { stagedDisk } from "./staged.ts";

/** What `since` and `staged` ask for. Throws a UserError if git cannot tell. */
export function findDifference(
  { disk }: Site,
  root: Root,
  { since, staged = false }: LoadOptions,
  timeoutMs: number,
): Promise<Difference> {
  const findBase = since === undefined ? lastCommit : (repository: Repository) => mergeBase(repository, since);
  return readDifference(disk, root, findBase, { isStaged: staged, timeoutMs });
}

/** A project beside its base. */
export class Comparison {
  readonly difference: Difference;
  /** Its disk has the staged files, if those are what is checked. */
  readonly site: Site;

  private constructor(difference: Difference, site: Site) {
    this.difference = difference;
    this.site = site;
  }

  static async of(difference: Difference, { site, withheld }: Checkout): Promise<Comparison> {
    const changed = new Set(difference.files.map(({ path }) => path));
    if (withheld.some((path) => changed.has(path))) {
      difference.repository.noteFailure(
        new GitError("the sparse checkout leaves out a changed file that git does not give"),
      );
    }
    const disk = difference.isStaged ? await stagedDisk(site, difference) : site.disk;
    const comparison = new Comparison(difference, { ...site, disk });
    await comparison.assertWhole();
    return comparison;
  }

  /** Throws a UserError if git has failed at any of what it was asked. A partial clone lacks older history by design. */
  async assertWhole({ changeFailure, pastFailure }: Partial<Outcome> = {}): Promise<void> {
    const { repository, base } = this.difference;
    const isFatal = pastFailure && (pastFailure.isLimit || !(await isPartialClone(repository)));
    const told = changeFailure ?? (isFatal ? pastFailure : undefined);
    const failure = repository.failure ?? (told && new (told.isLimit ? GitLimitError : GitError)(told.message));
    if (failure) await refuse(failure, repository, base.commit);
  }

  async alterations(own: LoadOptions, locations: SettingLocations): Promise<Alterations> {
    const { base, files, index, unstaged, isStaged } = this.difference;
    const added = new Set(files.flatMap(({ path, from }) => (path && !from && !isStaged ? path : [])));
    const edited = new Set(unstaged);
    for (const entry of added.size > 0 ? index : []) if (!edited.has(entry)) added.delete(entry.path);
    const settings = await this.#formerSettings(own, locations);
    return { since: base.name, hasBase: base.commit !== undefined, files, unstaged: [...added], settings };
  }

  /** The config and the baseline as the base had them, if the change touches one. */
  async #formerSettings(own: LoadOptions, locations: SettingLocations): Promise<Options | undefined> {
    const { config, baseline } = locations;
    const { files, repository } = this.difference;
    const locate = (path: string) => join(this.site.root, path);
    const holdsSettings = (path = "") => path === CONFIG_FILE || listed(locations).includes(locate(path));
    const changed = files.filter(({ path, from }) => holdsSettings(path) || holdsSettings(from));
    if (changed.length === 0) return undefined;
    // The former config may have named another baseline.
    const former = files.flatMap(({ from, blob }) => (blob && from?.endsWith(".json") ? { from, blob } : []));
    const contents = new Map<string, Buffer>();
    const sizes = await sizesOf(repository, new Set(former.map(({ blob }) => blob)));
    const small = [...sizes].flatMap(([id, size]) => (size <= this.site.disk.maxFileBytes ? id : []));
    for await (const [id, content] of readBlobs(repository, small)) {
      for (const { from, blob } of former) if (blob === id) contents.set(locate(from), content);
    }
    await this.assertWhole();
    const added = changed.flatMap(({ path, from }) => (path && path !== from ? locate(path) : []));
    const isNew = (location?: string) => location !== undefined && added.includes(location);
    const site = { ...this.site, disk: this.site.disk.withContents(contents) };
    const asItWas = { ...own, config: !isNew(config) && own.config, baseline: !isNew(baseline) && own.baseline };
    try {
      return loadSettings(site, asItWas).options;
    } catch (error) {
      // The change may be the very one that mends them.
      if (error instanceof UserError) return undefined;
      throw error;
    }
  }
}
