import { batch, computed, effect, signal, untracked } from "@preact/signals";
import type { Inspection, Report, RuleInfo } from "ax-check";
import type { Configured } from "../checker/project.ts";
import { messageOf } from "../format.ts";
import type { Workspace } from "../workspace/model.ts";
import { current, workspace, workspaceId } from "../workspace/store.ts";
import { call } from "./client.ts";

export interface Analysis {
  id: string;
  workspace: Workspace;
  report: Report;
  inspection: Inspection;
  configured: Configured;
}

const latest = signal<Analysis | undefined>(undefined);
let running: Promise<void> | undefined;

const builtInRules = signal<readonly RuleInfo[]>([]);
export const failure = signal<string | undefined>(undefined);
/** The open workspace's last analysis. Its offsets hold only while `isChecking` is false. */
export const analysis = computed(() => (latest.value?.id === workspaceId.value ? latest.value : undefined));
export const rules = computed(() => [...builtInRules.value, ...(analysis.value?.configured.houseRules ?? [])]);
export const isChecking = computed(() => !failure.value && analysis.value?.workspace !== workspace.value);

/** One check runs at a time. An answer that an edit has overtaken is dropped, and the newest text is checked. */
async function checkUntilCurrent(): Promise<void> {
  for (;;) {
    const asked = current.value;
    let outcome: Analysis | string;
    try {
      // First, so that the rules can be read even where a config file is broken.
      if (builtInRules.value.length === 0) builtInRules.value = await call("rules");
      outcome = { id: asked.id, workspace: asked.workspace, ...(await call("analyse", asked.workspace)) };
    } catch (error) {
      outcome = messageOf(error);
    }
    if (asked !== current.value) continue;
    running = undefined;
    batch(() => {
      latest.value = typeof outcome === "string" ? undefined : outcome;
      failure.value = typeof outcome === "string" ? outcome : undefined;
    });
    return;
  }
}

export function check(): void {
  failure.value = undefined;
  running ??= checkUntilCurrent();
}

/** The analysis of the text as it stands, once there is one. */
export async function settled(): Promise<Analysis | undefined> {
  await running;
  return isChecking.value ? settled() : analysis.value;
}

export function startChecking(): void {
  effect(() => {
    if (current.value) untracked(check);
  });
}
