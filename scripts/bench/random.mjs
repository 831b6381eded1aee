/** Seeded choices, so that every run measures the same input. */
export class Random {
  #state;

  /** @param {number} seed from 1 */
  constructor(seed) {
    this.#state = seed;
  }

  /** From 0 up to 1, by the Park-Miller generator. */
  next() {
    this.#state = (this.#state * 48_271) % 2_147_483_647;
    return this.#state / 2_147_483_647;
  }

  /**
   * From `least` to `most`, small numbers more often, as with the sizes of real files and catalogues.
   * @param {number} least
   * @param {number} most
   */
  skewed(least, most) {
    return least + Math.floor(this.next() ** 3 * (most - least + 1));
  }

  /**
   * @template T
   * @param {readonly T[]} items
   */
  pick(items) {
    return /** @type {T} */ (items[Math.floor(this.next() * items.length)]);
  }
}

/**
 * @template T
 * @param {number} count
 * @param {(index: number) => T} make
 */
export function times(count, make) {
  return Array.from({ length: count }, (_, index) => make(index));
}
