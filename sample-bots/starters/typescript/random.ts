/** Chance that can be replayed, which Math.random cannot. The generator is SplitMix64. */
export class Random {
  private state: bigint;

  constructor(seed: bigint) {
    this.state = seed;
  }

  /** From 0 up to, but not including, 1. */
  fraction(): number {
    this.state = BigInt.asUintN(64, this.state + 0x9e3779b97f4a7c15n);
    let bits = this.state;
    bits = BigInt.asUintN(64, (bits ^ (bits >> 30n)) * 0xbf58476d1ce4e5b9n);
    bits = BigInt.asUintN(64, (bits ^ (bits >> 27n)) * 0x94d049bb133111ebn);
    return Number((bits ^ (bits >> 31n)) >> 11n) / 2 ** 53;
  }

  pick<T>(items: T[]): T {
    return items[Math.floor(this.fraction() * items.length)];
  }

  /** `items` in random order, but for those that `bias` sends forward or back by 1 or more. */
  shuffled<T>(items: T[], bias: (item: T) => number = () => 0): T[] {
    const ranked = items.map((item) => ({ item, rank: bias(item) + this.fraction() }));
    return ranked.sort((a, b) => a.rank - b.rank).map(({ item }) => item);
  }
}
