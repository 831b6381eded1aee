type Key = "theme" | "workspace";

// Browsers that block storage throw on any access to it. A preference is not worth failing for.

/** This tab's own value, or else the one that any tab set last. */
export function readPreference(key: Key): string | undefined {
  try {
    return sessionStorage.getItem(`ax-check:${key}`) ?? localStorage.getItem(`ax-check:${key}`) ?? undefined;
  } catch {
    return undefined;
  }
}

export function writePreference(key: Key, value: string): void {
  try {
    for (const storage of [sessionStorage, localStorage]) storage.setItem(`ax-check:${key}`, value);
  } catch {
    return;
  }
}
