import { join } from "node:path";
import { engine } from "#platform";
import { optionsJson } from "../core/arguments.ts";
import type { StartUp } from "../core/types.ts";
import type { Disk } from "./disk.ts";
import { blamingUser } from "./errors.ts";
import type { Project } from "./load.ts";

/** What each client loads. An import may be of any file, so those that a scan passes over are read as they turn up. */
export function startUpOf(project: Pick<Project, "root" | "files" | "options">, disk: Disk, window?: number): StartUp {
  const files = [...project.files];
  const tried = new Set<string>();
  for (;;) {
    const startUp = blamingUser(undefined, () =>
      engine.withFiles(files, optionsJson(project.options), (core) => core.startUp(window)),
    );
    const wanted = startUp.unread.filter((path) => !tried.has(path));
    if (wanted.length === 0) return startUp;
    for (const path of wanted) {
      tried.add(path);
      const content = disk.readIfSmall(join(project.root, path));
      if (content) files.push({ path, content, role: "context" });
    }
  }
}
