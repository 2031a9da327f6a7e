/** The atlas of the lamps' shadows: a tile for a spot, and six for a point or a wide spot. */
import { vec3 } from 'gl-matrix';
import { ATLAS_SIDE, CUBE_SLOPE, LAMP_NEAR } from '../../shaders/generated/lighting/lamp.ts';
import type { ShadowView } from '../../shaders/generated/lighting/mesh_shadow.ts';
import type { Frame } from '../contracts/frame.ts';
import { sphereInView } from '../contracts/frustum.ts';
import { CELL_SIZE } from '../contracts/meshes.ts';
import type { Meshes } from '../contracts/outputs.ts';
import { LampLook, LampPlace, type LampTable } from '../contracts/scene.ts';
import { across, ShadowMap } from './shadow-map.ts';

export const LAYER_TILES = ATLAS_SIDE ** 2;
const MOST_TILES = 6 * LAYER_TILES;
/** The cosine of the widest spot that takes one tile. */
const WIDEST = 0.45;

interface Face {
  readonly position: vec3;
  readonly forward: vec3;
  readonly slope: number;
  readonly range: number;
}

/** Gives tiles to the nearest lamps in view that ask for them. `tiles` has the `shadow` of each caster's `Lamp`. */
export function planTiles(
  { camera }: Frame,
  { places, cells, looks, casters }: LampTable,
): { tiles: Float32Array<ArrayBuffer>; faces: Face[] } {
  const inView = sphereInView(camera);
  const asking: { caster: number; distance: number; faces: Face[] }[] = [];
  for (const [caster, row] of casters.entries()) {
    const position = [0, 1, 2].map(
      (i) => cells[row + LampPlace.cell + i] * CELL_SIZE + places[row + LampPlace.position + i],
    );
    const axis = [0, 1, 2].map((i) => looks[row + LampLook.axis + i]);
    const [[x, y, z], range] = [vec3.subtract([0, 0, 0], position, camera.position), places[row + LampPlace.range]];
    if (!inView(x, y, z, range)) continue;
    const cosine = -looks[row + LampLook.offset] / vec3.length(axis);
    const spot = cosine > WIDEST;
    const slope = CUBE_SLOPE * (spot ? Math.sqrt(1 / cosine ** 2 - 1) : 1);
    const ways = spot
      ? [vec3.normalize(axis, axis)]
      : Array.from({ length: 6 }, (_, face) => [0, 0, 0].with(face >> 1, face & 1 ? -1 : 1));
    asking.push({
      caster,
      distance: Math.hypot(x, y, z),
      faces: ways.map((forward) => ({ position, forward, slope, range })),
    });
  }
  let left = MOST_TILES;
  const chosen = asking.sort((a, b) => a.distance - b.distance).filter(({ faces }) => (left -= faces.length) >= 0);
  const [tiles, faces] = [new Float32Array(casters.length), [] as Face[]];
  // In the table's order, so that a lamp keeps its tiles while the camera moves.
  for (const lamp of chosen.sort((a, b) => a.caster - b.caster)) {
    tiles[lamp.caster] = faces.length + 1 + (lamp.faces.length === 1 ? lamp.faces[0].slope / 4 : 0);
    faces.push(...lamp.faces);
  }
  return { tiles, faces };
}

function project({ camera }: Frame, { position, forward, slope }: Face): ShadowView {
  const row = (axis: vec3, scale: number): number[] =>
    [...axis, vec3.dot(axis, camera.position) - vec3.dot(axis, position)].map((value) => value * scale);
  const up = vec3.cross([0, 0, 0], forward, across(forward));
  return { x: row(across(forward), 1 / slope), y: row(up, 1 / slope), z: [0, 0, 0, LAMP_NEAR], w: row(forward, 1) };
}

const create = (): { map: ShadowMap; face?: string; depth?: GPUTextureView }[] => [];

/** Redraws each layer in which a lamp or a mesh has changed. */
export function drawTiles(
  frame: Frame,
  meshes: Meshes,
  faces: readonly Face[],
  layers: readonly GPUTextureView[],
): void {
  const kept = frame.maps.keep(create);
  const side = frame.tier.meshShadowTexels / ATLAS_SIDE;
  // A tile that is out of use is not kept when its layer is cleared.
  for (const tile of kept.slice(faces.length)) tile.face = undefined;
  for (let first = 0; first < faces.length; first += LAYER_TILES) {
    const depth = layers[first / LAYER_TILES];
    let stale = false;
    const views = faces.slice(first, first + LAYER_TILES).map((face, i) => {
      const tile = (kept[first + i] ??= { map: new ShadowMap(frame.maps) });
      const [view, name] = [project(frame, face), Object.values(face).join()];
      const moved = tile.face !== name || tile.depth !== depth;
      if (
        (moved || tile.map.revision !== meshes.table.revision) &&
        (tile.map.aim(frame, meshes, view, face.range) || moved)
      )
        stale = true;
      [tile.face, tile.depth] = [name, depth];
      return view;
    });
    if (!stale) continue;
    frame.commands.render('lamp shadows', { colors: [], depth }, (pass) =>
      views.forEach((view, i) => {
        pass.setViewport(side * (i % ATLAS_SIDE), side * Math.floor(i / ATLAS_SIDE), side, side, 0, 1);
        kept[first + i].map.draw(frame, pass, meshes, view);
      }),
    );
  }
}
