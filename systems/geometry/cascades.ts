/**
 * The meshes' shadows in the key light. Each cascade is snapped to its texels and keeps the light that it was drawn
 * with, so it holds still until a mesh in it or the light moves, or the camera leaves it.
 */
import { vec3 } from 'gl-matrix';
import type { Vec3 } from '../../engine/physics/maths.ts';
import * as shadow from '../../shaders/generated/lighting/mesh_shadow.ts';
import type { Frame, MapScope } from '../contracts/frame.ts';
import type { Meshes } from '../contracts/outputs.ts';
import { across, ShadowMap } from './shadow-map.ts';

/** In radii: how far ahead of the camera a cascade is centred, and how far that place may move before it follows. */
const [AHEAD, SLACK] = [0.55, 0.15];
/** Radians that the light may turn before a cascade is redrawn, and before it cannot wait its turn. */
const [DUE, OVERDUE] = [0.001, 0.01];
/** The cascades from this one on take turns, on alternate frames. */
const FIRST_OUTER = 2;

interface Drawn {
  readonly centre: vec3;
  readonly light: Vec3;
  readonly depth: GPUTextureView;
}

function create(scope: MapScope): { radius: number; map: ShadowMap; drawn?: Drawn }[] {
  return Array.from({ length: shadow.MESH_CASCADES }, (_, i) => ({
    radius: shadow.FIRST_RADIUS * shadow.RADIUS_RATIO ** i,
    map: new ShadowMap(scope),
  }));
}

/** A cascade's clip space, for positions from the camera. */
function project({ camera, tier }: Frame, radius: number, { centre, light }: Drawn): shadow.ShadowView {
  const texel = (2 * radius) / tier.meshShadowTexels;
  const row = (axis: Vec3 | vec3, scale: number, middle: number): number[] => {
    const snapped = texel * Math.round(vec3.dot(axis, centre) / texel);
    return [
      axis[0] * scale,
      axis[1] * scale,
      axis[2] * scale,
      middle + (vec3.dot(axis, camera.position) - snapped) * scale,
    ];
  };
  return {
    x: row(across(light), 1 / radius, 0),
    y: row(vec3.cross([0, 0, 0], light, across(light)), 1 / radius, 0),
    z: row(light, 1 / shadow.DEPTH_RANGE, 0.5),
    w: [0, 0, 0, 1],
  };
}

export function drawCascades(
  frame: Frame,
  meshes: Meshes,
  light: Vec3,
  layers: readonly GPUTextureView[],
): shadow.ShadowView[] {
  const { revision } = meshes.table;
  return frame.maps.keep(create).map((cascade, i) => {
    const { radius, map, drawn } = cascade;
    const depth = layers[i];
    const centre = vec3.scaleAndAdd([0, 0, 0], frame.camera.position, frame.camera.forward, AHEAD * radius);
    const turned = drawn?.depth === depth && !frame.cut ? vec3.distance(drawn.light, light) : Infinity;
    // A cascade that has missed more than the last change has had its wait, or was not in use.
    const waits = i >= FIRST_OUTER && i % 2 === frame.index % 2 && turned < OVERDUE && revision - map.revision < 3;
    const moves = !waits && (turned > DUE || vec3.distance(drawn!.centre, centre) > SLACK * radius);
    if (moves) cascade.drawn = { centre, light, depth };
    const view = project(frame, radius, cascade.drawn!);
    if ((moves || (!waits && revision !== map.revision)) && (map.aim(frame, meshes, view) || moves))
      frame.commands.render('mesh shadows', { colors: [], depth }, (pass) => map.draw(frame, pass, meshes, view));
    return view;
  });
}
