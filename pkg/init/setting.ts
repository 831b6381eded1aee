import { join } from "node:path";
import { UserError } from "../project/errors.ts";
import { gitFolders } from "../project/git.ts";
import { locateProject } from "../project/load.ts";
import { Files } from "./files.ts";
import { findInstallation, type Installation } from "./installation.ts";
import type { Manifest } from "./installation/dependency.ts";

/** The command or the package, and not .ax-check/ or ax-check.config.json. */
const NAME = /(?<![\w.-])ax-check(?![\w-]|\.(?!cmd\b)\w)/;
const SCRIPT_CALL = /\b(?:npm|pnpm|yarn|bun)(?: +(?:run|run-script|-[\w-]+))* +([\w:.-]+)/g;

function readManifest(files: Files): Manifest {
  try {
    return (JSON.parse(files.peek("package.json") || "{}") as Manifest | null) ?? {};
  } catch {
    // A guess here would put the wrong command into every file.
    throw new UserError("package.json is not valid JSON, so init cannot tell whether ax-check is a dependency");
  }
}

/** What init knows of the repository that it sets up. */
export class Setting {
  readonly files: Files;
  readonly installation: Installation;
  readonly hasGitHubRemote: boolean;
  readonly #scripts: Record<string, unknown>;

  constructor(folder: string) {
    const { site, root } = locateProject({ paths: [folder] });
    if (!root.repository) {
      throw new UserError("init needs a git repository, since all that it sets up checks changes. Run git init first");
    }
    this.files = new Files(root.repository);
    const manifest = readManifest(this.files);
    this.#scripts = manifest.scripts ?? {};
    this.installation = findInstallation(this.files, manifest);
    const gitConfig = site.disk.readOptionalText(join(gitFolders(site.disk, root.repository).common, "config")) ?? "";
    this.hasGitHubRemote = /^\s*url\s*=\s*(\w+:\/\/)?([^/\s]*[@.])?github\b/im.test(gitConfig);
  }

  /** Whether shell, YAML or TOML names ax-check outside its comments, itself or through package scripts. */
  runsAxCheck(text: string, seen = new Set<string>()): boolean {
    const code = text.replace(/(^|\s)#.*/gm, "");
    if (NAME.test(code)) return true;
    return [...code.matchAll(SCRIPT_CALL)].some(([, name = ""]) => {
      const script = this.#scripts[name];
      return typeof script === "string" && !seen.has(name) && this.runsAxCheck(script, seen.add(name));
    });
  }
}
