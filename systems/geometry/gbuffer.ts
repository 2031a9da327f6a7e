/** Draws the opaque meshes in view into the G-buffer. It has a target for emission or motion only while that is needed. */
import { TextureUsage } from '../../engine/gpu/flags.ts';
import { DEPTH_FORMAT, type RasterState } from '../../engine/gpu/pipelines.ts';
import { shader } from '../../shaders/generated/geometry/gbuffer.ts';
import { MOVES } from '../../shaders/generated/geometry/instance.ts';
import type { Frame, ViewScope } from '../contracts/frame.ts';
import { blanks } from '../contracts/neutral.ts';
import type { Daylight, GBuffer, Meshes } from '../contracts/outputs.ts';
import { cameraProjection, Selection } from './selection.ts';

/** By 1 for emission, and 2 for motion. */
export const TARGETS = [0, 1, 2, 3].map((extras): RasterState['targets'] => [
  'rg32uint',
  extras & 1 ? 'r32uint' : null,
  extras & 2 ? 'rg16float' : null,
]);
const STATES = TARGETS.map((targets): RasterState => ({ shader, targets, variant: targets[2] ? MOVES : 0 }));

const create = (view: ViewScope): { selection: Selection; targets: Record<string, GPUTextureView> } => ({
  selection: new Selection(view, (kind) => !kind.blended),
  targets: {},
});

/** The G-buffer's one target of a format. */
export function target(view: ViewScope, format: GPUTextureFormat): GPUTextureView {
  const usage = TextureUsage.attachment | TextureUsage.sampled;
  return (view.keep(create).targets[format] ??= view.texture('g-buffer', view.settings.size, { format, usage }).view);
}

export function geometryBuffer(frame: Frame, { meshes, light }: { meshes: Meshes; light: Daylight }): GBuffer {
  const { bits, depth: none, image } = frame.device.keep(blanks);
  const { selection } = frame.view.keep(create);
  if (!meshes.empty) selection.choose(frame, meshes, cameraProjection(frame));
  const empty = meshes.empty || selection.empty;
  let [colors, depth]: [(GPUTextureView | null)[], GPUTextureView] = [[], none];
  if (!empty) {
    const glows = meshes.batches.some((batch) => batch?.kind.glows && !batch.kind.blended);
    const state = STATES[Number(glows) + 2 * Number(meshes.moved)];
    colors = state.targets.map((format) => format && target(frame.view, format));
    depth = target(frame.view, DEPTH_FORMAT);
    frame.commands.render('g-buffer', { colors, depth }, (pass) => {
      frame.commands.bind(pass, shader, { previous: meshes.past }, light.group);
      selection.draw(frame, pass, meshes, state);
    });
  }
  meshes.remember();
  return {
    kind: 'g-buffer',
    empty,
    surfaces: colors[0] ?? bits,
    emissions: colors[1] ?? bits,
    depth,
    motion: colors[2] ?? image,
  };
}
