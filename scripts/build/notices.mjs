import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../setup/shell.mjs";

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;

/**
 * @param {string} folder
 * @returns {string}
 */
function noticeOf(folder) {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  return `${name} ${version}\n\n${file ? readFileSync(join(folder, file), "utf8").trim() : license}\n`;
}

/**
 * The licences of the packages whose code was copied into bundles.
 * @param {string[]} inputs the bundles' source files, as esbuild names them
 * @returns {string}
 */
export function licenceNotices(inputs) {
  const folders = new Set(inputs.flatMap((input) => PACKAGE_FOLDER.exec(input) ?? []));
  const notices = [...folders].toSorted().map((folder) => noticeOf(join(root, folder)));
  return ["The scripts in this folder hold code of these packages.\n", ...notices].join("\n-----\n\n");
}
