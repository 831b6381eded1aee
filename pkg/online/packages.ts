export async function lookUpPackages(
  _keys: readonly string[],
  _options: { cwd: string; timeoutMs?: number },
): Promise<Record<string, boolean>> {
  throw new Error("lookUpPackages is not written yet");
}
