/** A quantity on its way to a target, with the integral that it has run up since it set out. */
export interface Eased {
  readonly value: number;
  readonly rate: number;
  readonly integral: number;
}

/**
 * A critically damped approach, in closed form, so that any time can be asked for in any order. Starting a new
 * approach from the present value and rate keeps both continuous, even when the target moves every frame.
 */
export function approach(from: number, rate: number, to: number, elapsed: number, timeConstant: number): Eased {
  if (elapsed < 0) return { value: from, rate: 0, integral: from * elapsed };
  const a = from - to;
  const b = rate + a / timeConstant;
  const decay = Math.exp(-elapsed / timeConstant);
  const gap = (a + b * elapsed) * decay;
  return {
    value: to + gap,
    rate: b * decay - gap / timeConstant,
    integral: to * elapsed + timeConstant * (a - gap + b * timeConstant * (1 - decay)),
  };
}
