import { useEffect, useMemo, useState } from "preact/hooks";

/** What `work` gives, once it `isDue`. An answer for other `inputs` is never shown, and its work is told to stop. */
export function useAnswer<T>(
  work: (signal: AbortSignal) => Promise<T>,
  isDue: boolean,
  inputs: readonly unknown[],
): T | undefined {
  // oxlint-disable-next-line react-hooks/exhaustive-deps -- the caller lists what `work` reads
  const question = useMemo(() => (isDue ? work : undefined), [isDue, ...inputs]);
  const [done, setDone] = useState<{ question: typeof work; answer: T }>();
  useEffect(() => {
    const overtaken = new AbortController();
    void question?.(overtaken.signal).then((answer) => overtaken.signal.aborted || setDone({ question, answer }));
    return () => overtaken.abort();
  }, [question]);
  return done?.question === question ? done?.answer : undefined;
}
