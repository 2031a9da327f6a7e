/** Draws see-through meshes and billboards over the picture, farthest first. */
import type { RasterState } from '../../engine/gpu/pipelines.ts';
import type { Uniform } from '../../engine/gpu/scope.ts';
import { Immersion, shader } from '../../shaders/generated/geometry/blended.ts';
import type { Frame, ViewScope } from '../contracts/frame.ts';
import { blanks } from '../contracts/neutral.ts';
import type { Daylight, LampLists, Meshes, MeshShadows, Radiance, WaveField } from '../contracts/outputs.ts';
import { veilResources, waterAround, type Surroundings } from '../contracts/veil.ts';
import { cameraProjection, Selection } from './selection.ts';

const STATE: RasterState = {
  shader,
  targets: ['rgba16float'],
  depthless: true,
  // What a mesh covers, it makes antialiasing treat as a mesh.
  blend: {
    color: { dstFactor: 'one-minus-src-alpha' },
    alpha: { srcFactor: 'zero', dstFactor: 'one-minus-src-alpha' },
  },
};

function create(view: ViewScope): { selection: Selection; immersion: Uniform<Immersion> } {
  return { selection: new Selection((kind) => kind.blended), immersion: view.uniform(Immersion) };
}

export function blendedMeshes(
  frame: Frame,
  inputs: Surroundings & {
    meshes: Meshes;
    waves: WaveField;
    light: Daylight;
    shadows: MeshShadows;
    lamps: LampLists;
    onto: Radiance;
  },
): Radiance {
  const { meshes, waves, water, light, shadows, lamps, onto } = inputs;
  if (!meshes.batches.some((batch) => batch?.kind.blended)) return onto;
  const { selection, immersion } = frame.view.keep(create);
  selection.choose(frame, meshes, cameraProjection(frame));
  if (selection.empty) return onto;
  const around = waterAround(frame.camera, waves);
  const body = (around ?? water.drawn[0])?.water;
  if (body) {
    const level = body.level - frame.camera.position[1];
    immersion.write({ ...body.optics, deep_albedo: body.optics.deepAlbedo, level, around_eye: around ? 1 : 0 });
  }
  const resources = {
    ...veilResources(inputs),
    ...lamps,
    sways: water.sway,
    shadow_map: shadows.map,
    shadows: shadows.data,
    water: body ? immersion.buffer : frame.device.keep(blanks).buffer,
  };
  frame.commands.render('blended meshes', { colors: [onto.image.view], keep: true }, (pass) => {
    frame.commands.bind(pass, shader, resources, light.group);
    selection.draw(frame, pass, meshes, STATE);
  });
  return onto;
}
