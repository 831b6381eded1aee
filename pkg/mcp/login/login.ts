const DEFAULT_PATIENCE_MS = 300_000;

/** Leave to sign in, and the tokens that came of it. They last as long as this object, and are kept nowhere else. */
export class Login {
  /** Brings the user to the page where they sign in to a server. */
  readonly show: (page: URL, server: string) => Promise<void>;
  /** How long they may take there. */
  readonly patienceMs: number;
  readonly #tokens = new Map<string, string>();
  #queue: Promise<unknown> = Promise.resolve();

  constructor(show: Login["show"], patienceMs = DEFAULT_PATIENCE_MS) {
    this.show = show;
    this.patienceMs = patienceMs;
  }

  tokenFor(url: string): string | undefined {
    return this.#tokens.get(url);
  }

  /** A token other than the refused one. Sign-ins take turns, as a user does, and may share a port. */
  renew(url: string, refused: string | undefined, signIn: () => Promise<string>): Promise<string> {
    const turn = this.#queue.then(async () => {
      const known = this.#tokens.get(url);
      const token = known && known !== refused ? known : await signIn();
      this.#tokens.set(url, token);
      return token;
    });
    this.#queue = turn.catch(() => {});
    return turn;
  }
}
