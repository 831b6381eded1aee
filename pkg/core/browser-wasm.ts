// Where the WebAssembly lies for a page. Bundlers copy a file only when they see this exact form of `new URL`.
//
// To a browser or a bundler, "ax-check/../NAME" is just "./NAME". But the dev server of Vite 7 and earlier moves the
// script away from the package. Finding no file beside it, Vite reads the address as an import from ax-check, which
// the exports "./*/NAME" in package.json answer.

export const fullWasmUrl = (): URL => new URL("ax-check/../ax-check.wasm", import.meta.url);

export const slimWasmUrl = (): URL => new URL("ax-check/../ax-check.slim.wasm", import.meta.url);
