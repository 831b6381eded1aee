import type { Workspace } from "../workspace/model.ts";
import { drift } from "./drift.ts";
import { endpoints } from "./endpoints.ts";
import { schemas } from "./schemas.ts";
import { skills } from "./skills.ts";
import { tour } from "./tour.ts";

export interface Example {
  id: string;
  summary: string;
  workspace: Workspace;
}

/** The first is what a new visitor sees. */
export const EXAMPLES: readonly [Example, ...Example[]] = [
  { id: "tour", summary: "A stale name, a wrong value and a table that mends itself", workspace: tour },
  { id: "drift", summary: "A README names a tool that is not served", workspace: drift },
  { id: "skills", summary: "Frontmatter, links and scripts that have gone wrong", workspace: skills },
  { id: "schemas", summary: "Inputs that clients refuse or models misread", workspace: schemas },
  { id: "endpoints", summary: "24 tools where two would do", workspace: endpoints },
];
