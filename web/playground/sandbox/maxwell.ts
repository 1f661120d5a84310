// Maxwell's distribution gives the speeds that theory predicts for a gas in two dimensions.

/** A species holds the discs whose masses are within about 1% of each other. */
interface Species {
  mass: number;
  count: number;
}

export class Maxwell {
  readonly #species: Species[];
  readonly #total: number;

  /** `temperature` is kT, which all masses share in equilibrium. */
  constructor(
    masses: Float64Array,
    readonly temperature: number,
  ) {
    const classes = new Map<number, Species>();
    for (const mass of masses) {
      const key = Math.round(100 * Math.log(mass));
      const species = classes.get(key) ?? { mass, count: 0 };
      species.mass += (mass - species.mass) / ++species.count;
      classes.set(key, species);
    }
    this.#species = [...classes.values()];
    this.#total = masses.length;
  }

  /** Gives the share of discs per unit of speed: the mean of (m v / kT) exp(-m v² / 2kT) over the discs. */
  density(speed: number): number {
    let sum = 0;
    for (const { mass, count } of this.#species) {
      const rate = (mass * speed) / this.temperature;
      sum += count * rate * Math.exp((-rate * speed) / 2);
    }
    return sum / this.#total;
  }

  /** Few discs pass this speed: under 1% if the masses are equal. */
  get highSpeed(): number {
    const meanInverse = this.#species.reduce((sum, { mass, count }) => sum + count / mass, 0) / this.#total;
    return 3.2 * Math.sqrt(this.temperature * meanInverse);
  }
}
