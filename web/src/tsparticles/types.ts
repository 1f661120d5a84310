import type { Options, Range } from "./defaults.js";

/** A number, or a range from which each particle draws its own. */
type RangeValue = number | { min?: number; max?: number };

/** The values that a config may give for a default. A plain value may stand for an object, as in `fullScreen: false`. */
type Given<Default> = unknown extends Default
  ? unknown
  : Default extends Range | number
    ? RangeValue
    : Default extends boolean
      ? boolean
      : Default extends string
        ? string | number | readonly (string | undefined)[]
        : Keys<Default> | Shorthand<Default>;

type Shorthand<Default> = Default extends { enable: boolean }
  ? boolean
  : Default extends { value: infer Value }
    ? unknown extends Value
      ? string | readonly unknown[]
      : RangeValue
    : Default extends { default: string }
      ? string
      : Default extends { width: Range }
        ? readonly unknown[]
        : never;

/** Other keys are allowed, because older versions and particles.js spell many of them differently. */
type Keys<Defaults> = { [Key in keyof Defaults]?: Given<Defaults[Key]> } & { [other: string]: unknown };

/** A config of tsParticles 2, 3 or 4, or of particles.js. The keys that are listed are spelt as in tsParticles 3. */
export type ParticlesOptions = Keys<Options> & {
  /** Reads the config as this major version of tsParticles does, and so ignores the spellings that it has dropped. */
  version?: number;
};
