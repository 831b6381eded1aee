/** Holds up the page until the module is there. This is only for printing, which waits for no promise. */
export function compileBlocking(url: URL): WebAssembly.Module {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  // A blocking request can give only text. In this charset, each character's low byte is a byte of the file.
  request.overrideMimeType("text/plain; charset=x-user-defined");
  request.send();
  return new WebAssembly.Module(Uint8Array.from(request.responseText, (character) => character.charCodeAt(0)));
}
