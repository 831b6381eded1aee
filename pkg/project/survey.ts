import { join } from "node:path";
import type { Checkout } from "../checkout/checkout.ts";
import type { Comparison } from "../since/comparison.ts";
import type { Difference } from "../since/difference.ts";
import { DEFAULT_TIMEOUT_MS, type LoadOptions } from "./options.ts";
import { CONFIG_FILE, findRoot, type Root } from "./root.ts";
import type { Site } from "./settings.ts";
import type { Target } from "./targets.ts";
import { type Listing, startWalk, walkProject } from "./walk.ts";

export interface Place {
  site: Site;
  root: Root;
  targets: Target[];
}

/** Which files a project has, by the disk and by git. Its site reads the versions that are to be checked. */
export interface Survey extends Place {
  /** Nothing if only catalogues are read. */
  listing?: Listing;
  /** Nothing outside a repository. */
  checkout?: Checkout;
  comparison?: Comparison;
}

/** A named file may turn out to stand in for a symlink to a folder. */
function targetsIn({ standIns, site }: Checkout, targets: Target[]): Target[] {
  return targets.map((target) => {
    if (target.folder || standIns?.kindAt(target.location) !== "folder") return target;
    const folder = standIns.realLocation(target.location);
    return site.disk.allows(folder) ? { ...target, folder } : target;
  });
}

async function surveyChange(place: Place, own: LoadOptions, known?: Difference): Promise<Survey> {
  const { root } = place;
  const { Comparison, findDifference } = await import("../since/comparison.ts");
  const { Checkout } = await import("../checkout/checkout.ts");
  const difference = known ?? (await findDifference(place.site, root, own, own.timeoutMs ?? DEFAULT_TIMEOUT_MS));
  const { repository, index, intended, isStaged } = difference;
  const checkout = await Checkout.of(place.site, repository.top, { repository, index: [...index, ...intended] });
  const comparison = await Comparison.of(difference, checkout);
  const { site } = comparison;
  if (isStaged && root.location !== root.repository && !site.disk.has(join(root.location, CONFIG_FILE))) {
    // A config file that is not staged marks no project.
    const outer = findRoot(place.site.disk, join(root.location, ".."), []);
    return surveyChange({ ...place, root: outer, site: { ...place.site, root: outer.location } }, own);
  }
  const targets = targetsIn(checkout, place.targets);
  const walked = targets.filter(({ location }) => !isStaged || site.disk.has(location));
  const listing = checkout.complete(startWalk(site.disk, root, walked));
  return { ...place, site, targets, listing, checkout, comparison };
}

async function surveyWorkTree(
  place: Place,
  top: string,
  own: LoadOptions,
  withheld: readonly string[],
): Promise<Survey> {
  const { site, root } = place;
  const { Checkout } = await import("../checkout/checkout.ts");
  const { listTracked } = await import("../checkout/tracked.ts");
  // Git lists its index while the disk is walked.
  const tracked = asksGit(own) ? listTracked(site, top, own.timeoutMs ?? DEFAULT_TIMEOUT_MS) : undefined;
  const finishWalk = startWalk(site.disk, root, place.targets);
  const checkout = (await Checkout.of(site, top, await tracked)).withholding(withheld);
  const targets = targetsIn(checkout, place.targets);
  const walk = checkout.site === site ? finishWalk : startWalk(checkout.site.disk, root, targets);
  return { ...place, site: checkout.site, targets, listing: checkout.complete(walk), checkout };
}

/** A caller that turns history off, or brings its own, is promised that no git is started. */
export function asksGit({ history = true }: LoadOptions): boolean {
  return history === true;
}

/** What a caller knows already. */
export interface Given {
  /** It stands in for `since`. */
  difference?: Difference;
  /** The locations of files that are not to be read. */
  withheld?: readonly string[];
}

export async function survey(place: Place, own: LoadOptions, { difference, withheld = [] }: Given): Promise<Survey> {
  const { site, root, targets } = place;
  if (difference || own.since !== undefined || own.staged) return surveyChange(place, own, difference);
  if (own.cataloguesOnly) return place;
  if (root.repository) return surveyWorkTree(place, root.repository, own, withheld);
  return { ...place, listing: walkProject(site.disk, root, targets) };
}
