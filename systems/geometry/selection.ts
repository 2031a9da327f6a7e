/** The meshes that one pass draws from one point of view: culled, put in order, and drawn as instances. */
import { grown } from '../../engine/ecs/watcher.ts';
import { BufferUsage } from '../../engine/gpu/flags.ts';
import type { RasterState } from '../../engine/gpu/pipelines.ts';
import type { Scope } from '../../engine/gpu/scope.ts';
import { VERTEX_FLOATS } from '../../engine/physics/geometry.ts';
import type { Vec3 } from '../../engine/physics/maths.ts';
import { MASKED } from '../../shaders/generated/geometry/instance.ts';
import type { Frame } from '../contracts/frame.ts';
import type { MeshKind, MeshTable } from '../contracts/meshes.ts';
import type { MeshBatch, Meshes } from '../contracts/outputs.ts';

/** The rows that take a position from the camera to a clip space. */
export type Projection = Readonly<Record<'x' | 'y' | 'w', ArrayLike<number>>>;

const FORMATS = ['float32x3', 'float32x4', 'snorm16x4', 'unorm16x4', 'snorm8x4'] as const;
const BUFFERS: readonly GPUVertexBufferLayout[] = [
  {
    arrayStride: 4 * VERTEX_FLOATS,
    attributes: [0, 12, 28, 36, 44].map((offset, i) => ({ shaderLocation: i, offset, format: FORMATS[i] })),
  },
  { arrayStride: 4, stepMode: 'instance', attributes: [{ shaderLocation: 5, offset: 0, format: 'uint32' }] },
];
const TOPOLOGIES = ['point-list', 'line-list', 'triangle-list'] as const;
const variants = new WeakMap<RasterState, Record<number, RasterState>>();

/** A pass's state, as one batch needs it. `cull` is 0 for no faces, 1 for the backs, and 2 for the fronts. */
function stateFor(base: RasterState, { variant, kind }: MeshBatch, mirrored: number, cull: number): RasterState {
  if (!variants.has(base)) variants.set(base, {});
  const shades = base.targets.length > 0;
  const bits = shades ? variant | (base.variant ?? 0) : variant & MASKED && variant;
  const { corners } = kind.geometry;
  return (variants.get(base)![((bits * 4 + corners) * 3 + cull) * 2 + mirrored] ??= {
    ...base,
    variant: bits,
    discards: kind.masked,
    buffers: BUFFERS,
    primitive: {
      topology: TOPOLOGIES[corners - 1],
      frontFace: mirrored ? 'cw' : 'ccw',
      cullMode: (['none', 'back', 'front'] as const)[cull],
    },
  });
}

/**
 * Opaque meshes are sorted into bands of depth over sixteen octaves, so that near ones hide far ones before those are
 * drawn. Each batch has its own, so there are fewer where batches are small.
 */
const bandsFor = ({ count, kinds }: MeshTable): number => (count > 32 * kinds.length ? 256 : 32);
const far = new Float32Array(1);
const farBits = new Int32Array(far.buffer);

interface Run {
  readonly batch: number;
  readonly first: number;
  readonly band: number;
  count: number;
}

/** Scratch space: the rows that pass, the key of each, a count for each key, and the rows in order. */
const scratch = {
  planes: new Float64Array(12),
  passed: new Int32Array(0),
  keys: new Int32Array(0),
  counts: new Int32Array(0),
  sorted: new Int32Array(0),
};

/** Fills `passed` and `keys` with the wanted meshes that may reach into a projection, and returns their number. */
function cull(table: MeshTable, wanted: Uint8Array, eye: Vec3, { x, y, w }: Projection, reach: number): number {
  const { spheres, batches, count: rows } = table;
  const { passed, keys } = scratch;
  const eyeX = eye[0],
    eyeY = eye[1],
    eyeZ = eye[2];
  const planes = scratch.planes;
  [x, y, w].forEach((row, i) => planes.set(row, 4 * i));
  // Read one by one, so that they stay unboxed.
  // prettier-ignore
  const xx = planes[0], xy = planes[1], xz = planes[2], xw = planes[3], yx = planes[4], yy = planes[5], yz = planes[6], yw = planes[7],
    wx = planes[8], wy = planes[9], wz = planes[10], ww = planes[11];
  // The axes are at right angles, so opposite planes have normals of one length.
  const slantX = Math.hypot(xx, xy, xz, wx, wy, wz),
    slantY = Math.hypot(yx, yy, yz, wx, wy, wz);
  const bands = bandsFor(table);
  const shift = Math.clz32(bands) - 4;
  let count = 0;
  for (let row = 0; row < rows; row++) {
    const batch = batches[row];
    if (batch < 0 || wanted[batch >> 1] === 0) continue;
    const dx = spheres[4 * row] - eyeX,
      dy = spheres[4 * row + 1] - eyeY,
      dz = spheres[4 * row + 2] - eyeZ;
    const radius = spheres[4 * row + 3];
    const depth = wx * dx + wy * dy + wz * dz + ww;
    if (Math.abs(xx * dx + xy * dy + xz * dz + xw) - depth > radius * slantX || depth - radius > reach) continue;
    if (Math.abs(yx * dx + yy * dy + yz * dz + yw) - depth > radius * slantY) continue;
    // A float's bits above those of 1 stand for its logarithm.
    far[0] = depth + radius > 1 ? (depth + radius < 65_000 ? depth + radius : 65_000) : 1;
    keys[count] = bands * batch + ((farBits[0] - (127 << 23)) >> shift);
    passed[count++] = row;
  }
  return count;
}

/** A counting sort by batch, and then by band. The batch that starts nearest is drawn first. */
function nearestFirst(count: number, batches: number, bands: number): Run[] {
  const { passed, keys, sorted } = scratch;
  const counts = (scratch.counts = grown(scratch.counts, bands * batches).fill(0));
  for (let i = 0; i < count; i++) counts[keys[i]]++;
  const runs: Run[] = [];
  for (let key = 0, first = 0; first < count; key++) {
    const length = counts[key];
    if (length === 0) continue;
    const batch = Math.floor(key / bands);
    if (runs.at(-1)?.batch === batch) runs.at(-1)!.count += length;
    else runs.push({ batch, first, count: length, band: key % bands });
    counts[key] = first;
    first += length;
  }
  for (let i = 0; i < count; i++) sorted[counts[keys[i]]++] = passed[i];
  return runs.sort((a, b) => a.band - b.band);
}

function farthestFirst(count: number, { spheres, batches, kinds }: MeshTable, eye: Vec3): Run[] {
  const all = Array.from(scratch.passed.subarray(0, count), (row) => ({
    row,
    squared:
      (spheres[4 * row] - eye[0]) ** 2 + (spheres[4 * row + 1] - eye[1]) ** 2 + (spheres[4 * row + 2] - eye[2]) ** 2,
  })).sort((a, b) => b.squared - a.squared);
  const runs: Run[] = [];
  all.forEach(({ row }, first) => {
    const batch = batches[(scratch.sorted[first] = row)];
    if (runs.at(-1)?.batch === batch && !showsInside(kinds[batch >> 1]!)) runs.at(-1)!.count++;
    else runs.push({ batch, first, count: 1, band: 0 });
  });
  return runs;
}

export class Selection {
  /** The latest revision of any mesh in it. */
  newest = 0;
  private runs: Run[] = [];
  private order = new Int32Array(0);
  private count = 0;
  private buffer?: GPUBuffer;

  constructor(
    private readonly scope: Scope,
    private readonly wanted: (kind: MeshKind) => boolean,
  ) {}

  get empty(): boolean {
    return this.count === 0;
  }

  /** Picks the meshes within a projection, and up to a depth. It says whether they differ from the last. */
  choose(frame: Frame, { table }: Meshes, projection: Projection, reach = 1e30): boolean {
    const { kinds, revisions } = table;
    const eye = frame.camera.position;
    const wanted = new Uint8Array(kinds.length).map((_, i) => Number(kinds[i] !== undefined && this.wanted(kinds[i])));
    for (const name of ['passed', 'keys', 'sorted'] as const) scratch[name] = grown(scratch[name], table.count);
    const count = cull(table, wanted, eye, projection, reach);
    const blended = kinds[wanted.indexOf(1)]?.blended;
    this.runs = blended ? farthestFirst(count, table, eye) : nearestFirst(count, 2 * kinds.length, bandsFor(table));
    const order = (this.order = grown(this.order, count));
    const { sorted } = scratch;
    let differs = count !== this.count;
    let newest = 0;
    for (let i = 0; i < count; i++) {
      if (order[i] !== sorted[i]) differs = true;
      newest = Math.max(newest, revisions[(order[i] = sorted[i])]);
    }
    [this.count, this.newest] = [count, newest];
    if (differs && count > 0) {
      this.buffer = this.scope.fit(this.buffer, 'mesh order', 4 * count, BufferUsage.vertex | BufferUsage.copyDst);
      this.scope.gpu.queue.writeBuffer(this.buffer, 0, order, 0, count);
    }
    return differs;
  }

  /** Draws them in a pass whose groups before the fourth are set. */
  draw({ device }: Frame, pass: GPURenderPassEncoder, { batches }: Meshes, base: RasterState): void {
    let bound: Partial<MeshBatch> = {};
    let state: RasterState | undefined;
    if (this.count > 0) pass.setVertexBuffer(1, this.buffer);
    for (const { batch: index, first, count } of this.runs) {
      const batch = batches[index >> 1]!;
      const { kind, group, vertices, indices } = batch;
      if (group !== bound.group) pass.setBindGroup(3, group);
      if (vertices !== bound.vertices) {
        pass.setVertexBuffer(0, vertices);
        pass.setIndexBuffer(indices, batch.indexFormat);
      }
      bound = batch;
      // Either face casts a shadow.
      for (const cull of showsInside(kind) ? [2, 1] : [kind.twoSided || base.targets.length === 0 ? 0 : 1]) {
        const next = stateFor(base, batch, index & 1, cull);
        if (next !== state) pass.setPipeline(device.raster((state = next)));
        pass.drawIndexed(kind.geometry.indices.length, count, 0, 0, first);
      }
    }
  }
}

/** Such a mesh is drawn twice: its far side, and then its near one. */
function showsInside({ blended, twoSided, billboard }: MeshKind): boolean {
  return blended && twoSided && !billboard;
}
