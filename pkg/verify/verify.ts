import { assertObject } from "../core/arguments.ts";
import { TrapError } from "../core/engine.ts";
import type { Options, Report } from "../core/types.ts";
import { UserError } from "../project/errors.ts";
import { library } from "../project/host.ts";
import { loadProject, type Project } from "../project/load.ts";
import type { CheckOptions, LoadOptions } from "../project/options.ts";
import { resolveRules } from "../project/rule-selection.ts";
import { isReport, type Section, type Verification } from "./verification.ts";

export type { Section, Verification };

const AUDIT_FAMILIES = ["AXC-D", "AXC-S", "AXC-F", "AXC-G", "AXC-H"];
const GOVERNANCE_FAMILIES = ["AXC-V"];

/** The families, narrowed by the project's own choice of rules. Undefined if none of their rules is left. */
function selection(options: Options, families: string[]): string[] | undefined {
  const { only, disable = [] } = options;
  const wanted = only?.length ? resolveRules(only, options) : undefined;
  const disabled = resolveRules(disable, options);
  const rules = resolveRules(families, options).filter(
    (id) => (wanted?.includes(id) ?? true) && !disabled.includes(id),
  );
  if (rules.length === 0) return undefined;
  return wanted ? rules : families;
}

function lintSection(project: Project, families: string[], impact: boolean): Section {
  const only = selection(project.options, families);
  if (!only) return null;
  try {
    return library.lintSurface(project.files, { ...project.options, only, impact });
  } catch (error) {
    if (error instanceof TrapError) return { error: error.message };
    throw error;
  }
}

export function hadNothingToRead({ summary, observations, findings }: Report): boolean {
  return summary.files + observations.length + findings.length === 0;
}

function audit(project: Project): Section {
  const section = lintSection(project, AUDIT_FAMILIES, true);
  return isReport(section) && hadNothingToRead(section) ? null : section;
}

/** Governance is also about what a project lacks, so any file at all is something to read. */
function governance(project: Project): Section {
  const isEmpty = project.files.length === 0 && !project.options.tree?.paths.length;
  return isEmpty ? null : lintSection(project, GOVERNANCE_FAMILIES, false);
}

/** `verify`, with the loader's own options, and with the project that it read. */
export async function verifyProject(options: LoadOptions): Promise<{ verification: Verification; project: Project }> {
  let project: Project;
  let failure: { error: string } | undefined;
  try {
    project = await loadProject({ ...options, references: true });
  } catch (error) {
    if (!(error instanceof UserError) || !options.catalogues?.length) throw error;
    // Governance needs no catalogue. If the fault lies elsewhere, this throws it again.
    project = await loadProject({ ...options, references: true, catalogues: [], online: false });
    failure = { error: error.message };
  }
  return {
    verification: { audit: failure ?? audit(project), governance: governance(project) },
    project,
  };
}

/**
 * Audits a project and checks its governance, from one read. It changes nothing. A section that fails holds its error,
 * and the other still stands; a path that is not there or a broken config file leaves no section, and throws.
 */
export async function verify(options: CheckOptions = {}): Promise<Verification> {
  assertObject(options, "options");
  return (await verifyProject(options)).verification;
}
