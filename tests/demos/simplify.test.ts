import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BLOCK, simplify } from '../../demos/scenes/simplify.ts';
import { range } from '../support/numbers.ts';

const SIDE = 3 * BLOCK + 1;
const place = (node) => [node % SIDE, Math.floor(node / SIDE)];

test('simplified ground keeps the nodes that differ, faces up, and has no cracks', () => {
  const nodes = fc.array(fc.nat(SIDE * SIDE - 1), { maxLength: 12 });
  fc.assert(
    fc.property(nodes, (wanted) => {
      const block = simplify(SIDE, (node) => wanted.includes(node));
      const corners = range(9, (i) => block(BLOCK * (i % 3), BLOCK * Math.floor(i / 3))).flat();
      const edges = corners.map((from, i) => [from, corners[i % 3 === 2 ? i - 2 : i + 1]]);
      const known = new Set(edges.map(String));
      const open = edges.filter(([from, to]) => !known.has(String([to, from]))).map((edge) => edge.map(place));
      const total = (list, part) => list.reduce((sum, item) => sum + part(item), 0);
      // Only the outline is open, and by the shoelace formula it encloses the whole square.
      expect(total(open, ([a, b]) => Math.hypot(a[0] - b[0], a[1] - b[1]))).toBe(4 * (SIDE - 1));
      expect(total(open, ([a, b]) => a[1] * b[0] - a[0] * b[1])).toBe(2 * (SIDE - 1) ** 2);
      expect(corners).toEqual(expect.arrayContaining(wanted));
      expect(corners.length / 3).toBeLessThanOrEqual(18 + 60 * wanted.length);
    }),
    { seed: 1, numRuns: 40 },
  );
});
