// The options of tests that cannot work on Windows, by their reason.

export const IS_WINDOWS = process.platform === "win32";

const notOnWindows = (reason) => ({ skip: IS_WINDOWS && reason });

export const NEEDS_SH = notOnWindows("it needs /bin/sh, or a shell script in a program's place");
export const NEEDS_SIGNALS = notOnWindows("Windows has no signals to send or to ignore");
export const NEEDS_MODES = notOnWindows("Windows has no POSIX file modes");
export const NEEDS_FIFOS = notOnWindows("Windows has no FIFOs and no /dev");
export const NEEDS_PTY = notOnWindows("Python makes no terminal on Windows");
export const NEEDS_ANY_NAME = notOnWindows("Windows allows no such file name");
