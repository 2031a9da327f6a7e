/** Draws the opaque meshes in view into the G-buffer, whose width follows what the world's kinds of mesh need. */
import { TextureUsage } from '../../engine/gpu/flags.ts';
import { DEPTH_FORMAT, type RasterState } from '../../engine/gpu/pipelines.ts';
import type { Texture } from '../../engine/gpu/scope.ts';
import { shader } from '../../shaders/generated/geometry/gbuffer.ts';
import { EVEN, MOVES, PAINTED } from '../../shaders/generated/geometry/instance.ts';
import type { Frame, ViewScope } from '../contracts/frame.ts';
import { MOST_PAINTS, PAINT_LENGTH } from '../contracts/meshes.ts';
import { blanks } from '../contracts/neutral.ts';
import type { Daylight, GBuffer, Meshes } from '../contracts/outputs.ts';
import { Lookout } from './lookout.ts';
import { Selection } from './selection.ts';

/** By 1 for emission, 2 for motion, and 4 for plain paint. */
export const TARGETS = [0, 1, 2, 3, 4, 5, 6].map((extras): RasterState['targets'] => [
  extras & 4 ? 'r32uint' : 'rg32uint',
  extras & 1 ? 'r32uint' : null,
  extras & 2 ? 'rg16float' : null,
]);
const STATES = TARGETS.map((targets, extras): RasterState => ({
  shader,
  targets,
  variant: (extras & 2 ? MOVES : 0) + (extras & 4 ? PAINTED : 0),
}));

const create = (
  view: ViewScope,
): { lookout: Lookout; targets: Record<string, Texture | undefined>; paints?: GPUBuffer; painted?: number } => ({
  lookout: new Lookout(new Selection(view, (kind) => !kind.blended)),
  targets: {},
});

/** The G-buffer's one target of a format. */
export function target(view: ViewScope, format: GPUTextureFormat): GPUTextureView {
  const usage = TextureUsage.attachment | TextureUsage.sampled;
  return (view.keep(create).targets[format] ??= view.texture('g-buffer', view.settings.size, { format, usage })).view;
}

/** The meshes' paints, if those say all that there is to say of their surfaces. */
function plainPaints({ view, guest }: Frame, { batches, table: { paints } }: Meshes): GPUBuffer | undefined {
  if (guest || paints.length > PAINT_LENGTH * MOST_PAINTS) return undefined;
  if (batches.some((batch) => batch && !batch.kind.blended && !(batch.variant & EVEN))) return undefined;
  const state = view.keep(create);
  if (state.painted !== paints.length) {
    state.painted = paints.length;
    state.paints = view.fit(state.paints, 'paints', 4 * paints.length);
    view.gpu.queue.writeBuffer(state.paints, 0, new Float32Array(paints));
  }
  return state.paints;
}

export function geometryBuffer(frame: Frame, { meshes, light }: { meshes: Meshes; light: Daylight }): GBuffer {
  const { bits, depth: none, image, buffer } = frame.device.keep(blanks);
  const { lookout } = frame.view.keep(create);
  const { selection } = lookout;
  if (!meshes.empty) lookout.follow(frame, meshes);
  const empty = meshes.empty || selection.empty;
  const paints = (!empty && plainPaints(frame, meshes)) || buffer;
  let [colors, depth]: [(GPUTextureView | null)[], GPUTextureView] = [[], none];
  if (!empty) {
    const glows = meshes.batches.some((batch) => batch?.kind.glows && !batch.kind.blended);
    const state = STATES[Number(glows) + 2 * Number(meshes.moved) + 4 * Number(paints !== buffer)];
    const { targets } = frame.view.keep(create);
    for (const format of ['r32uint', 'rg32uint'] as const) {
      if (!targets[format] || state.targets.includes(format)) continue;
      frame.view.release(targets[format].texture);
      targets[format] = undefined;
    }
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
    paints,
    depth,
    motion: colors[2] ?? image,
  };
}
