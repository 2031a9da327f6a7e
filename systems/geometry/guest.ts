/** Takes a game's own geometry into the G-buffer. */
import { TextureUsage } from '../../engine/gpu/flags.ts';
import { DEPTH_FORMAT, type RasterState } from '../../engine/gpu/pipelines.ts';
import { shader, type Resources } from '../../shaders/generated/geometry/merge.ts';
import type { Frame, ViewScope } from '../contracts/frame.ts';
import { blanks } from '../contracts/neutral.ts';
import type { GBuffer } from '../contracts/outputs.ts';
import { target, TARGETS } from './gbuffer.ts';

/** The formats that a game's own pipeline draws into, with `depthCompare: 'greater'`. */
export const gBufferFormats = { color: 'rg32uint', depth: DEPTH_FORMAT } as const;

const MERGES = /* @__PURE__ */ TARGETS.map((targets): RasterState<Resources> => ({ shader, targets }));

function create(view: ViewScope): Resources {
  const usage = TextureUsage.attachment | TextureUsage.sampled;
  const [surfaces, depths] = Object.values(gBufferFormats).map(
    (format) => view.texture("game's g-buffer", view.settings.size, { format, usage }).view,
  );
  return { surfaces, depths };
}

/** Lets a game add its own geometry, which is then lit like a still mesh that gives off no light. */
export function drawIntoGBuffer(frame: Frame, gbuffer: GBuffer, draw: (pass: GPURenderPassEncoder) => void): GBuffer {
  const { commands, view } = frame;
  const { bits, image } = frame.device.keep(blanks);
  const [surfaces, depth] = [target(view, gBufferFormats.color), target(view, gBufferFormats.depth)];
  const extras = Number(gbuffer.emissions !== bits) + 2 * Number(gbuffer.motion !== image);
  if (extras === 0) commands.render('g-buffer', { colors: [surfaces], depth, keep: !gbuffer.empty }, draw);
  else {
    // The game's pipeline writes no emission or motion, so it would leave those of the meshes that it covers.
    const own = view.keep(create);
    const colors = TARGETS[extras].map((format) => format && target(view, format));
    commands.render('g-buffer', { colors: [own.surfaces], depth: own.depths }, draw);
    commands.raster('g-buffer', MERGES[extras], { colors, depth, keep: true }, own, (pass) => pass.draw(3));
  }
  return { ...gbuffer, empty: false, surfaces, depth };
}
