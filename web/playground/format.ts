const withMinus = (text: string): string => text.replace(/^-/, "−");

/**
 * Prints a fixed number of decimals, with a true minus sign and no negative zero. Rounding error is taken off first, so
 * that two equal sums which fall on a tie, such as 33.055, print alike.
 */
export function fixed(value: number, decimals: number): string {
  const scale = 10 ** decimals;
  const size = Math.round(Number((Math.abs(value) * scale).toFixed(6))) / scale;
  return (value < 0 && size > 0 ? "−" : "") + size.toFixed(decimals);
}

/** Prints a number of any magnitude briefly: 0.0125, 1,250, 1.25e+12. */
export function brief(value: number, digits = 3): string {
  const size = Math.abs(value);
  const extreme = size >= 1e9 || (size > 0 && size < 1e-4);
  const rounded = Number(value.toPrecision(digits)) + 0;
  return withMinus(extreme ? rounded.toExponential() : rounded.toLocaleString("en", { maximumFractionDigits: 12 }));
}

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
