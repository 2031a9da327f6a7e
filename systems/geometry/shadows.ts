/** The shadows that meshes cast: one array of depth maps, with the key light's cascades and then the lamps' atlas. */
import { TextureUsage } from '../../engine/gpu/flags.ts';
import { DEPTH_FORMAT } from '../../engine/gpu/pipelines.ts';
import type { Texture, Uniform } from '../../engine/gpu/scope.ts';
import { MESH_CASCADES, MeshShadowData } from '../../shaders/generated/lighting/mesh_shadow.ts';
import type { Frame, MapScope } from '../contracts/frame.ts';
import { blanks } from '../contracts/neutral.ts';
import type { Meshes, MeshShadows } from '../contracts/outputs.ts';
import type { LampTable, Luminary } from '../contracts/scene.ts';
import { drawCascades } from './cascades.ts';
import { drawTiles, LAYER_TILES, planTiles } from './lamp-shadows.ts';

function create(scope: MapScope): {
  map?: Texture;
  tiles?: GPUBuffer;
  layers: GPUTextureView[];
  data: Uniform<MeshShadowData>;
} {
  return { layers: [], data: scope.uniform(MeshShadowData) };
}

export function meshShadows(
  frame: Frame,
  { meshes, sun, lamps }: { meshes: Meshes; sun: Luminary; lamps: LampTable },
): MeshShadows {
  const sunlit = sun.illuminance > 0 && sun.direction[1] >= -0.1;
  const { tiles, faces } = planTiles(frame, lamps);
  if (meshes.empty || (!sunlit && faces.length === 0)) {
    const { depthLayers, buffer } = frame.device.keep(blanks);
    return { kind: 'mesh shadows', map: depthLayers, data: buffer, tiles: buffer };
  }
  const state = frame.maps.keep(create);
  const length = MESH_CASCADES + Math.ceil(faces.length / LAYER_TILES);
  if (length > state.layers.length) {
    if (state.map) frame.maps.release(state.map.texture);
    const texels = frame.tier.meshShadowTexels;
    const usage = TextureUsage.attachment | TextureUsage.sampled;
    const { texture } = (state.map = frame.maps.texture('mesh shadows', [texels, texels, length], {
      format: DEPTH_FORMAT,
      usage,
      view: '2d-array',
    }));
    state.layers = Array.from({ length }, (_, i) =>
      texture.createView({ dimension: '2d', baseArrayLayer: i, arrayLayerCount: 1 }),
    );
  }
  const views = sunlit ? drawCascades(frame, meshes, sun.direction, state.layers) : [];
  drawTiles(frame, meshes, faces, state.layers.slice(MESH_CASCADES));
  state.data.write({ count: views.length, views });
  state.tiles = frame.maps.fit(state.tiles, 'lamp shadows', 4 + tiles.byteLength);
  if (tiles.length > 0) frame.device.gpu.queue.writeBuffer(state.tiles, 0, tiles);
  return { kind: 'mesh shadows', map: state.map!.view, data: state.data.buffer, tiles: state.tiles };
}
