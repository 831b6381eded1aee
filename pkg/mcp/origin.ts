// A command line is recorded in snapshots, which are committed. No list of secrets' shapes is complete, so only words
// that are plainly harmless are kept.

const MASK = "***";

/** A path, a package with its version, an image, or a list of plain words. */
const PLAIN = /^[\p{L}\p{N}\p{M}_.,/\\@:+~^*${}[\] -]*$/u;
const URL_OR_PACKAGE = /^(?:[a-z][\w+.-]*:\/\/(?![^/]*:(?!\d+(?:\/|$)))|(?:npm|jsr):|[A-Za-z]:[\\/])|@sha256:/;
/** As `user:password` is, and as a port mapping, a volume and an image's tag are not. */
const PAIR = /^[^/\\]*:.*@|^[\w.-]+:(?!\d+$|latest$|v?\d+\.\d|[/\\])/;
/** Many programs take a password, a key or a login after these. */
const TELLING_FLAG = /^-[pPkuwa]/;

function isHarmless(value: string): boolean {
  return PLAIN.test(value) && (URL_OR_PACKAGE.test(value) || !PAIR.test(value));
}

function recorded(word: string, previous: string): string {
  const [, name = "", value = word] = /^((?:-[\w-]+=)?(?:[\w.-]+(?:=(?!=)|: ))?)(.*)$/s.exec(word) ?? [];
  const isSecretLike = (text: string) => text !== "" && !/^(\d{1,5}|-.*|.*[/\\].*|\*+)$/.test(text);
  if (TELLING_FLAG.test(word) && isSecretLike(word.slice(2))) return word.slice(0, 2) + MASK;
  if (previous.length === 2 && TELLING_FLAG.test(previous) && !/^-[uw]$/.test(previous) && isSecretLike(word))
    return MASK;
  return isHarmless(value) ? word : name + MASK;
}

/** The words, with each one masked that could hold a secret. */
export function recordedWords(words: readonly string[]): string[] {
  return words.map((word, index) => {
    if (index === 0) return word;
    const isScript = word.includes(" ") && /^-\w*c$/.test(words[index - 1] ?? "");
    return isScript
      ? recordedWords(["", ...word.split(" ")])
          .slice(1)
          .join(" ")
      : recorded(word, words[index - 1] ?? "");
  });
}
