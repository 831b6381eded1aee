export function isLoopback({ hostname }: URL): boolean {
  return /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/.test(hostname);
}

/** Codes and tokens travel by HTTPS. Plain HTTP will do only if they never leave this computer. */
export function isFitForLogin(url: URL, server: URL): boolean {
  return url.protocol === "https:" || (url.protocol === "http:" && isLoopback(url) && isLoopback(server));
}
