/** Covers a square grid with as few right triangles as its values allow, and no cracks (Evans and others, 2001). */

/** Cells along the side of the largest triangles. */
export const BLOCK = 8;

/** From a square's middle to one end of its diagonal. Neighbours' diagonals alternate. */
const diagonal = (column: number, row: number, half: number, side: number): number =>
  half * (side + ((Math.floor(column / (2 * half)) + Math.floor(row / (2 * half))) % 2 ? -1 : 1));

/**
 * `differs` says whether a node is too unlike the mean of two others to be left out. The result gives the triangles of
 * the block at a column and row, as nodes.
 */
export function simplify(
  side: number,
  differs: (node: number, a: number, b: number) => boolean,
): (column: number, row: number) => number[] {
  const kept = new Uint8Array(side * side);
  for (let half = 1; half < BLOCK; half *= 2) {
    // The middles of the squares' sides, and then of the squares. A node is needed by the four finer ones around it.
    for (const central of [false, true]) {
      const [a, b] = central ? [half, half * side] : [(half >> 1) * (side + 1), (half >> 1) * (side - 1)];
      for (let row = 0; row < side; row += half) {
        const oddRow = (row / half) % 2 === 1;
        if (central && !oddRow) continue;
        for (let column = oddRow && !central ? 0 : half; column < side; column += 2 * half) {
          const node = row * side + column;
          const step = central ? diagonal(column, row, half, side) : oddRow ? half * side : half;
          const needed = kept[node + a] || kept[node - a] || kept[node + b] || kept[node - b];
          kept[node] = needed || Number(differs(node, node - step, node + step));
        }
      }
    }
  }
  const split = (out: number[], a: number, b: number, apex: number, area: number): number[] => {
    const middle = (a + b) / 2;
    if (area > 1 && kept[middle]) return split(split(out, apex, a, middle, area / 2), b, apex, middle, area / 2);
    out.push(a, b, apex);
    return out;
  };
  return (column, row) => {
    const corners = [0, side, side + 1, 1].map((corner) => row * side + column + BLOCK * corner);
    const turn = ((column + row) / BLOCK) % 2;
    return [turn, turn + 2].flatMap((i) =>
      split([], corners[(i + 2) % 4], corners[i], corners[(i + 1) % 4], BLOCK * BLOCK),
    );
  };
}
