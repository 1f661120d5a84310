const withMinus = (text: string): string => text.replace(/^-/, "−");

/** With a fixed number of decimals, a true minus sign, and no negative zero. */
export function fixed(value: number, decimals: number): string {
  const text = value.toFixed(decimals);
  return Number(text) === 0 ? text.replace("-", "") : withMinus(text);
}

/** Short at any magnitude: 0.0125, 1,250, 1.25e+12. */
export function brief(value: number, digits = 3): string {
  const size = Math.abs(value);
  const extreme = size >= 1e10 || (size > 0 && size < 1e-4);
  const rounded = Number(value.toPrecision(digits)) + 0;
  return withMinus(extreme ? rounded.toExponential() : rounded.toLocaleString("en", { maximumFractionDigits: 12 }));
}

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
