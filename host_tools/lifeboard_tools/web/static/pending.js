// Counts the changes that are on their way to the board. Until they arrive, what it says is old.

export class Pending {
  #count = 0;

  get isBusy() {
    return this.#count > 0;
  }

  /** Is busy for as long as `work` takes, and resolves to its result. */
  async during(work) {
    this.#count++;
    try {
      return await work();
    } finally {
      this.#count--;
    }
  }
}
