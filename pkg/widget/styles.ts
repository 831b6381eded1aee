// Comments stay out of the strings, which every reader of a page downloads.

const FRAME = `
:host {
  --background: var(--ax-check-background, light-dark(#fff, #16171d));
  --text: var(--ax-check-text, light-dark(#1c1d26, #e7e8ee));
  --muted: var(--ax-check-muted, light-dark(#5b5e70, #a3a6b8));
  --border: var(--ax-check-border, light-dark(#e0e1e9, #2d2f3b));
  --accent: var(--ax-check-accent, light-dark(#4f46d6, #a5a1ff));
  --mono: var(--ax-check-code-font, ui-monospace, SFMono-Regular, Menlo, Consolas, monospace);
  --tint: color-mix(in srgb, var(--text) 3.5%, var(--background));
  display: block;
  margin-block: 1em;
}
:host([hidden]), [hidden] { display: none; }
* { box-sizing: border-box; }
.error { --level: var(--ax-check-error, light-dark(#c4253a, #ff8791)); }
.warning { --level: var(--ax-check-warning, light-dark(#935600, #f0b849)); }
.info { --level: var(--ax-check-info, light-dark(#1763c2, #79b8ff)); }

.frame {
  overflow: hidden;
  border: 1px solid var(--border);
  border-radius: var(--ax-check-radius, 8px);
  background: var(--background);
  color: var(--text);
  font-family: var(--ax-check-font, system-ui, sans-serif);
  font-size: var(--ax-check-font-size, 14px);
  line-height: 1.5;
  text-align: start;
  overflow-wrap: anywhere;
}
.bar {
  display: flex;
  align-items: center;
  gap: 0.9em;
  padding: 0.55em 1.1em;
  border-bottom: 1px solid var(--border);
  background: var(--tint);
  color: var(--muted);
  font-size: 0.9em;
}
.path, .meta, code { font-family: var(--mono); }
.path { flex: 1; }
.status, .hint, .bar button { flex: none; }
.status:empty::before { content: "Checking…"; }
.hint { font-style: italic; }
.bar button { margin: -0.25em 0; padding-block: 0.15em; font-size: 1em; }
`;

/**
 * The textarea lies unseen on the marked text, so the two must wrap alike. Its outline is drawn inside the padding, so
 * that it moves no text.
 */
const SNIPPET = `
.code { position: relative; }
pre, textarea {
  margin: 0;
  padding: 0.9em 1.1em;
  border: 0;
  font: 0.92em/1.65 var(--mono);
  font-variant-ligatures: none;
  letter-spacing: normal;
  word-spacing: normal;
  text-align: start;
  text-indent: 0;
  text-transform: none;
  white-space: pre-wrap;
  overflow-wrap: anywhere;
  tab-size: 2;
}
pre::after { content: "\\200b"; }
textarea {
  position: absolute;
  inset: 0;
  width: 100%;
  height: 100%;
  overflow: hidden;
  resize: none;
  background: none;
  color: transparent;
  caret-color: var(--text);
}
textarea { border-radius: 11px; outline: 1px solid color-mix(in srgb, var(--muted) 60%, transparent); outline-offset: -6px; }
textarea:hover { outline-color: var(--accent); }
textarea::selection { background: color-mix(in srgb, var(--accent) 25%, transparent); color: transparent; }
:focus-visible { outline: 2px solid var(--accent); outline-offset: -2px; }
textarea:focus-visible { outline: 2px solid var(--accent); outline-offset: -7px; }
`;

/** A point is a bar where there is nothing to underline. Its margin gives back the room that it takes. */
const MARKS = `
mark {
  border-radius: 2px;
  background: color-mix(in srgb, var(--level) 9%, transparent);
  color: inherit;
  text-decoration: underline wavy var(--level) 1px;
  text-decoration-skip-ink: none;
  text-underline-offset: 0.25em;
}
mark.active { background: color-mix(in srgb, var(--level) 28%, transparent); }
mark.point { margin-left: -2px; border-left: 2px solid var(--level); border-radius: 0; text-decoration: none; }
`;

const NOTES = `
ul { margin: 0; padding: 0; list-style: none; }
p { margin: 0; }
li, details, .silenced, .failure { padding: 0.7em 1em; border-top: 1px solid var(--border); background: var(--tint); }
li, .failure { display: grid; gap: 0.2em; }
details li { padding: 0.7em 0 0; border: 0; color: var(--text); }
b { margin-inline-end: 0.25em; color: var(--level); font-weight: 600; text-transform: capitalize; }
code { padding: 0.1em 0.3em; border-radius: 4px; background: color-mix(in srgb, var(--text) 7%, transparent); font-size: 0.9em; }
.help, .meta, details, .silenced, .failure { color: var(--muted); }
.meta { font-size: 0.82em; }
details > p { margin-top: 0.4em; }
summary, details > p, .silenced { font-size: 0.9em; }
summary, button { cursor: pointer; }
button {
  justify-self: start;
  margin-top: 0.3em;
  padding: 0.25em 0.8em;
  border: 1px solid var(--border);
  border-radius: 6px;
  background: var(--background);
  color: var(--accent);
  font: inherit;
  font-size: 0.92em;
  font-weight: 600;
}
button:hover { border-color: var(--accent); }
`;

const MEDIA = `
@media print {
  :host { color-scheme: light; }
  li { break-inside: avoid; }
  textarea, button, .hint { display: none; }
  .status:empty::before { content: "Not checked"; }
}
@media (forced-colors: active) {
  textarea { forced-color-adjust: none; caret-color: CanvasText; }
}
`;

let sheet: CSSStyleSheet | undefined;

/** A constructed sheet, because a strict Content-Security-Policy refuses a `<style>` element. */
export function styleSheet(): CSSStyleSheet {
  if (!sheet) {
    sheet = new CSSStyleSheet();
    sheet.replaceSync(FRAME + SNIPPET + MARKS + NOTES + MEDIA);
  }
  return sheet;
}
