// The core reports only what is surely a secret. These tests mask whatever may be one, so they are wider.

import { TOKEN_PREFIXES } from "./token-prefixes.ts";

const SECRET_WORD =
  /(?:token|secret|password|passwd|passphrase|credential|apikey|accesskey)s?$|^(?:key|auth|authorization|pass|pwd|pat|cookie|signature|sig|dsn|bearer|jwt)$/;
/** `TOKEN_FILE` says where a secret is, and `--max-tokens` is no secret at all. */
const HARMLESS_NAME =
  /^(?:(?:no|max|min|use|enable|disable|skip)\b|pwd$)|\b(?:file|path|dir|sock|url|uri|host|port|type|mode|method|limit|name)$/;
const PREFIXED_TOKEN = new RegExp(`^(?:${TOKEN_PREFIXES.join("|")}|[spr]k[-_]|xox[a-z]-)[\\w-]{12,}$`);
/** This issuer's prefix also starts the names of packages, as in `pypi-query-mcp-server`. */
const PACKAGE_NAME = /^pypi(?:-[a-z]{1,12})+$/;
const UUID = /[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}/i;

/** Whether a variable, header, flag or query parameter of this name holds a secret. */
export function isSecretName(name: string): boolean {
  const words =
    name
      .replace(/([a-z])([A-Z])/g, "$1 $2")
      .toLowerCase()
      .match(/[a-z]+/g) ?? [];
  return words.some((word) => SECRET_WORD.test(word)) && !HARMLESS_NAME.test(words.join(" "));
}

/** Whether a value looks generated, as keys are. */
export function looksLikeToken(value: string): boolean {
  if (/[\s/\\]/.test(value)) return false;
  if ((PREFIXED_TOKEN.test(value) && !PACKAGE_NAME.test(value)) || UUID.test(value)) return true;
  return (value.match(/[A-Za-z0-9]{16,}/g) ?? []).some((run) => /\d/.test(run) && /[A-Za-z]/.test(run));
}
