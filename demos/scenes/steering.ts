/** What the games share to steer by. */

/** Returns a function that gives 1 while any of some keys is down, and otherwise 0. */
export const holding =
  (keys: ReadonlySet<string>) =>
  (...codes: string[]): number =>
    Number(codes.some((code) => keys.has(code)));

export const within = (most: number, value: number): number => Math.min(Math.max(value, -most), most);
