/** The waters' mesh: a quadtree of patches around the camera, displaced by a kernel and drawn for its depth. */
import { BufferUsage, TextureUsage } from '../../engine/gpu/flags.ts';
import { List } from '../../engine/gpu/list.ts';
import { DEPTH_FORMAT, type RasterState } from '../../engine/gpu/pipelines.ts';
import type { Scope, Uniform } from '../../engine/gpu/scope.ts';
import { TAU } from '../../engine/physics/constants.ts';
import { clamp, type Vec2 } from '../../engine/physics/maths.ts';
import * as mesh from '../../shaders/generated/water/mesh.ts';
import * as raster from '../../shaders/generated/water/raster.ts';
import * as rasterCut from '../../shaders/generated/water/raster_cut.ts';
import type { Frame, ViewScope } from '../contracts/frame.ts';
import { sphereInView } from '../contracts/frustum.ts';
import { blanks } from '../contracts/neutral.ts';
import type { Exclusions, WaterBody, WaterSurface, WaveField } from '../contracts/outputs.ts';
import { withinBounds } from '../contracts/scene.ts';

const RASTER: RasterState<raster.Resources> = { shader: raster.shader, targets: ['rg32uint'] };
/** Discarding pixels slows a raster down, so only a world with exclusions pays for it. */
const CUT: RasterState<rasterCut.Resources> = { ...RASTER, shader: rasterCut.shader };
const { PATCH_CELLS } = mesh;
const SIDE = PATCH_CELLS + 1;
/** Metres. A power of two, like every cell, so that neighbouring patches compute the very same vertices. */
const FINEST_CELL = 0.125;
/** A level ends this many of its cells from the camera. Every tier has the same mesh, and so the same sea. */
const RANGE = 80;
/** With fewer, a patch would reach across more levels than its vertices can slide through. */
const LEAST_RANGE = 20;
/** Metres. Cells this wide carry neither surf nor wakes. */
const LEAST_FLAT_CELL = 6;
/** Giant waves in a telescope, or dozens of waters, would need more. The mesh is then made coarser. */
const MOST_PATCHES = 32_000;

interface State {
  readonly sway: GPUTextureView;
  readonly depth: GPUTextureView;
  readonly uniforms: Uniform<mesh.MeshData>[];
  readonly patches: List<mesh.Patch>;
  readonly vertices: List<mesh.Vertex>;
}

function create(view: ViewScope): State {
  const usage = TextureUsage.attachment | TextureUsage.sampled;
  return {
    sway: view.texture('water sway', view.settings.size, { format: RASTER.targets[0]!, usage }).view,
    depth: view.texture('water depth', view.settings.size, { format: DEPTH_FORMAT, usage }).view,
    uniforms: [],
    patches: new List(view, mesh.Patch),
    vertices: new List(view, mesh.Vertex),
  };
}

function patchIndices(device: Scope): GPUBuffer {
  const indices = Array.from({ length: PATCH_CELLS ** 2 }, (_, cell) => {
    const corner = cell + Math.floor(cell / PATCH_CELLS);
    return [corner, corner + SIDE, corner + SIDE + 1, corner, corner + SIDE + 1, corner + 1];
  });
  return device.upload('water patch', new Uint16Array(indices.flat()), BufferUsage.index);
}

/** Adds a water's patches in view, nearest first within each node, and returns the numbers that their vertices need. */
function choosePatches(
  { camera, elapsed, cut }: Frame,
  { water: { level, bounds, waves }, motion, reach }: WaterBody,
  patches: mesh.Patch[],
  fineness: number,
): mesh.MeshData {
  const first = patches.length;
  const [eyeX, eyeY, eyeZ] = camera.position;
  const clearance = Math.max(Math.abs(eyeY - level) - motion, 0);
  // A narrow view has room for finer cells.
  const range = Math.max(RANGE * fineness * clamp(Math.sqrt(0.5 / camera.tanHalf[1]), 1, 8), LEAST_RANGE);
  const flatFrom = (range / 2) * Math.max((0.4 * TAU) / (waves[0]?.k ?? TAU), LEAST_FLAT_CELL);
  const coarsening = Math.min(range / LEAST_RANGE, 4);
  const inView = sphereInView(camera);
  const root = 2 ** Math.ceil(Math.log2(reach));
  // Lattices are counted from a point near the camera that lies on all of them, as far as f32 can keep that exact.
  const anchorStep = root / 8;
  const anchor: Vec2 = [anchorStep * Math.round(eyeX / anchorStep), anchorStep * Math.round(eyeZ / anchorStep)];
  const eye: Vec2 = [eyeX - anchor[0], eyeZ - anchor[1]];

  const visit = (x: number, z: number, size: number): void => {
    const half = size / 2;
    const toX = x + half - eye[0];
    const toZ = z + half - eye[1];
    const gapX = Math.max(Math.abs(toX) - half, 0);
    const gapZ = Math.max(Math.abs(toZ) - half, 0);
    const gap = gapX * gapX + gapZ * gapZ;
    if (
      patches.length > MOST_PATCHES ||
      gap > reach * reach ||
      !inView(toX, level - eyeY, toZ, 1.1 * size + 1.5 * motion)
    )
      return;
    if (!withinBounds(bounds, toX + eyeX, toZ + eyeZ, 1.1 * size)) return;
    const cell = size / PATCH_CELLS;
    const distance = Math.sqrt(gap + clearance * clearance);
    if (cell <= FINEST_CELL || distance * clamp(distance / flatFrom, 1, coarsening) > (range * cell) / 2) {
      patches.push({ corner: [x, z], cell });
      return;
    }
    const nearX = toX < 0 ? 1 : 0;
    const nearZ = toZ < 0 ? 1 : 0;
    for (let i = 0; i < 4; i++) visit(x + half * ((i & 1) ^ nearX), z + half * ((i >> 1) ^ nearZ), half);
  };
  for (const z of [-1, 0, -2, 1]) for (const x of [-1, 0, -2, 1]) visit(x * root, z * root, root);
  return {
    eye,
    clearance,
    range,
    finest: FINEST_CELL,
    flat_from: flatFrom,
    coarsening,
    elapsed: cut ? 0 : elapsed,
    first,
    patches: patches.length - first,
  };
}

export function waterSurface(
  frame: Frame,
  { waves, exclusions }: { waves: WaveField; exclusions: Exclusions },
): WaterSurface {
  const chosen: mesh.Patch[] = [];
  let seen: { body: WaterBody; data: mesh.MeshData }[] = [];
  for (let fineness = 1; fineness === 1 || (chosen.length > MOST_PATCHES && fineness > 0.02); fineness /= 2) {
    chosen.length = 0;
    seen = waves.bodies
      .map((body) => ({ body, data: choosePatches(frame, body, chosen, fineness) }))
      .filter(({ data }) => data.patches > 0);
  }
  const drawn = seen.map(({ body }) => body);
  if (seen.length === 0) {
    const { depth, bits } = frame.device.keep(blanks);
    return { kind: 'water surface', drawn, depth, sway: bits };
  }
  const { sway, depth, uniforms, patches, vertices } = frame.view.keep(create);
  const count = chosen.length;
  patches.resize(count);
  chosen.forEach((patch, i) => patches.set(i, patch));
  patches.upload();
  vertices.resize(count * SIDE * SIDE);

  seen.forEach(({ body, data }, i) => {
    const uniform = (uniforms[i] ??= frame.view.uniform(mesh.MeshData));
    uniform.write(data);
    const placing = { data: uniform.buffer, patches: patches.buffer, vertices: vertices.buffer };
    frame.commands.dispatch('water mesh', mesh.shader, [data.patches * SIDE * SIDE, 1], placing, body.group);
  });
  const resources = { placed: vertices.buffer, dry: exclusions.boxes };
  frame.commands.raster(
    'water surface',
    exclusions.empty ? RASTER : CUT,
    { colors: [sway], depth },
    resources,
    (pass) => {
      pass.setIndexBuffer(frame.device.keep(patchIndices), 'uint16');
      pass.drawIndexed(6 * PATCH_CELLS ** 2, count);
    },
  );
  return { kind: 'water surface', drawn, depth, sway };
}
