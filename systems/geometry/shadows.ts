/**
 * The meshes' shadows in the key light. Each cascade is snapped to its texels and keeps the light that it was drawn
 * with, so it holds still until a mesh or the light moves, or the camera leaves it.
 */
import { vec3 } from 'gl-matrix';
import { TextureUsage } from '../../engine/gpu/flags.ts';
import { DEPTH_FORMAT, type RasterState } from '../../engine/gpu/pipelines.ts';
import type { Texture, Uniform } from '../../engine/gpu/scope.ts';
import type { Vec3 } from '../../engine/physics/maths.ts';
import { shader, type Resources } from '../../shaders/generated/geometry/shadow.ts';
import * as shadow from '../../shaders/generated/lighting/mesh_shadow.ts';
import type { Frame, ViewScope } from '../contracts/frame.ts';
import { blanks } from '../contracts/neutral.ts';
import type { Meshes, MeshShadows } from '../contracts/outputs.ts';
import type { Luminary } from '../contracts/scene.ts';
import { VERTEX_LAYOUT } from './meshes.ts';

const RASTER: RasterState<Resources> = { shader, targets: [], buffers: VERTEX_LAYOUT };
/** In radii: how far ahead of the camera a cascade is centred, and how far that place may move before it follows. */
const [AHEAD, SLACK] = [0.55, 0.15];
/** Radians that the light may turn before a cascade is redrawn, and before it cannot wait its turn. */
const [DUE, OVERDUE] = [0.001, 0.01];
/** The cascades from this one on take turns, on alternate frames. */
const FIRST_OUTER = 2;

interface Drawn {
  readonly centre: vec3;
  readonly light: Vec3;
  readonly revision: number;
}

interface Cascade {
  readonly radius: number;
  readonly depth: GPUTextureView;
  readonly view: Uniform<shadow.ShadowView>;
  drawn?: Drawn;
}

function create(view: ViewScope): { map: Texture; cascades: Cascade[]; data: Uniform<shadow.MeshShadowData> } {
  const texels = view.settings.tier.meshShadowTexels;
  const usage = TextureUsage.attachment | TextureUsage.sampled;
  const map = view.texture('mesh shadows', [texels, texels, shadow.MESH_CASCADES], {
    format: DEPTH_FORMAT,
    usage,
    view: '2d-array',
  });
  const cascades = Array.from({ length: shadow.MESH_CASCADES }, (_, i) => ({
    radius: shadow.FIRST_RADIUS * shadow.RADIUS_RATIO ** i,
    depth: map.texture.createView({ dimension: '2d', baseArrayLayer: i, arrayLayerCount: 1 }),
    view: view.uniform(shadow.ShadowView),
  }));
  return { map, cascades, data: view.uniform(shadow.MeshShadowData) };
}

/** A cascade's clip space, for positions from the camera. */
function project({ camera, tier }: Frame, radius: number, { centre, light }: Drawn): shadow.ShadowView {
  const across = vec3.normalize([0, 0, 0], [light[2] || 1e-9, 0, -light[0]]);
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
    x: row(across, 1 / radius, 0),
    y: row(vec3.cross([0, 0, 0], light, across), 1 / radius, 0),
    z: row(light, 1 / shadow.DEPTH_RANGE, 0.5),
  };
}

export function meshShadows(frame: Frame, { meshes, sun }: { meshes: Meshes; sun: Luminary }): MeshShadows {
  if (meshes.empty || sun.illuminance === 0 || sun.direction[1] < -0.1) {
    const { depthLayers, buffer } = frame.device.keep(blanks);
    return { kind: 'mesh shadows', map: depthLayers, data: buffer };
  }
  const { map, cascades, data } = frame.view.keep(create);
  const views = cascades.map((cascade, i) => {
    const { radius, depth, view, drawn } = cascade;
    const centre = vec3.scaleAndAdd([0, 0, 0], frame.camera.position, frame.camera.forward, AHEAD * radius);
    if (drawn && !frame.cut) {
      const turned = vec3.distance(drawn.light, sun.direction);
      const due =
        turned > DUE || drawn.revision !== meshes.revision || vec3.distance(drawn.centre, centre) > SLACK * radius;
      // A cascade that has missed more than the last change has had its wait, or was not in use.
      const waits =
        i >= FIRST_OUTER && i % 2 === frame.index % 2 && turned < OVERDUE && meshes.revision - drawn.revision < 3;
      if (!due || waits) return project(frame, radius, drawn);
    }
    cascade.drawn = { centre, light: sun.direction, revision: meshes.revision };
    const projection = project(frame, radius, cascade.drawn);
    view.write(projection);
    frame.commands.raster('mesh shadows', RASTER, { colors: [], depth }, { ...meshes, cascade: view.buffer }, (pass) =>
      meshes.draw(pass, () => RASTER),
    );
    return projection;
  });
  data.write({ count: views.length, views });
  return { kind: 'mesh shadows', map: map.view, data: data.buffer };
}
