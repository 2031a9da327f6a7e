/** Holds a frame's GPU time under a budget, by the tier and the render scale. It comes down at once, and climbs warily. */
import type { Quality } from '../contracts/quality.ts';

/** Each rung's cost is a rough share of the first's. */
const LADDER = [
  { quality: 'high', scale: 1, cost: 1 },
  { quality: 'medium', scale: 1, cost: 0.8 },
  { quality: 'low', scale: 1, cost: 0.68 },
  { quality: 'low', scale: 0.85, cost: 0.55 },
  { quality: 'low', scale: 0.7, cost: 0.43 },
  { quality: 'low', scale: 0.5, cost: 0.28 },
  { quality: 'low', scale: 0.35, cost: 0.2 },
] as const;
/** Readings whose median is acted on. A hitch is shorter than half of them. */
const WINDOW = 5;
/** A climb must promise to leave this share of the budget unspent. */
const HEADROOM = 0.15;

export class Governor {
  private readonly top: number;
  private rung: number;
  private readings: number[] = [];
  /** Windows with room to spare that a climb waits for. It grows each time that one has to be taken back. */
  private patience = 3;
  private calm = 0;
  private climbed = false;

  constructor(
    private readonly budget: number,
    best: Quality,
  ) {
    this.rung = this.top = Math.max(
      LADDER.findIndex(({ quality }) => quality === best),
      0,
    );
  }

  get choice(): { readonly quality: Quality; readonly scale: number } {
    return LADDER[this.rung];
  }

  hear(milliseconds: number): void {
    if (this.readings.push(milliseconds) < WINDOW) return;
    const median = this.readings.sort((a, b) => a - b)[WINDOW >> 1];
    const from = this.rung;
    const expected = (rung: number): number => (median * LADDER[rung].cost) / LADDER[from].cost;
    this.readings = [];
    if (median > this.budget) {
      while (this.rung < LADDER.length - 1 && expected(this.rung) > this.budget) this.rung++;
      if (this.climbed) this.patience *= 4;
      [this.calm, this.climbed] = [0, false];
    } else if (from === this.top || expected(from - 1) > (1 - HEADROOM) * this.budget) this.calm = 0;
    else if (++this.calm >= this.patience) [this.rung, this.calm, this.climbed] = [from - 1, 0, true];
  }
}
