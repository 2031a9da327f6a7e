/** Reads views of the last frame back to the CPU. Nothing here runs, or is even compiled, until it is asked for. */
import { TidelightError } from '../../engine/errors.ts';
import { Commands } from '../../engine/gpu/commands.ts';
import { BufferUsage } from '../../engine/gpu/flags.ts';
import { submitAndRead } from '../../engine/gpu/readback.ts';
import { mipsOf, Scope, type Size, type Texture } from '../../engine/gpu/scope.ts';
import * as copy from '../../shaders/generated/inspect/image.ts';
import * as surface from '../../shaders/generated/inspect/surface.ts';
import type { Frame } from '../contracts/frame.ts';
import type { Drawn } from '../contracts/stages.ts';
import { veilResources } from '../contracts/veil.ts';
import { foamOn } from '../water/foam.ts';
import { frameGroup } from './begin-frame.ts';

export const readNames = [
  'color',
  'radiance',
  'distance',
  'normal',
  'motion',
  'cloudShadow',
  'cloudTransmittance',
  'foam',
  'waterNormalMap',
] as const;

export type ReadName = (typeof readNames)[number];

export interface Pixels {
  readonly width: number;
  readonly height: number;
  readonly channels: number;
  /** Top row first. */
  readonly data: Float32Array;
}

/** One view: its shape, the pass that fills a band of its rows, and what the CPU does to each value. */
interface Source {
  readonly size: Size;
  readonly channels: number;
  encode(commands: Commands, scope: Scope, band: { values: GPUBuffer; first: number; rows: number }): void;
  finish?(value: number): number;
}

/** Bytes read at once, well within the smallest limit on a storage binding. */
const BAND_BYTES = 2 ** 26;

const commandsFor = (frame: Frame): Commands =>
  new Commands(frame.device, frame.device.gpu.createCommandEncoder({ label: 'read' }), frameGroup(frame));

function imageSource(whole: Texture, channels: number, mip: number): Source {
  const { texture } = whole;
  if (!Number.isInteger(mip) || mip < 0 || mip >= texture.mipLevelCount) {
    throw new TidelightError(`This view has mips 0 to ${texture.mipLevelCount - 1}, and no mip ${mip}.`);
  }
  const { view: image, size } = mipsOf(whole)[mip];
  return {
    size,
    channels,
    encode(commands, scope, { values, first, rows }) {
      const band = scope.uniform(copy.Band);
      band.write({ first, rows, channels });
      commands.dispatch('read', copy.shader, [size[0], rows], { band: band.buffer, image, values });
    },
  };
}

function surfaceSource(frame: Frame, drawn: Drawn, fact: number, mip: number): Source {
  const { size } = frame;
  if (mip !== 0) throw new TidelightError(`This view has only mip 0, and no mip ${mip}.`);
  const channels = fact === surface.NORMAL ? 3 : fact === surface.MOTION ? 2 : 1;
  return {
    size,
    channels,
    encode(commands, scope, { values, first, rows }) {
      const question = scope.uniform(surface.Question);
      question.write({ fact, band: { first, rows, channels } });
      const resources = {
        ...veilResources(drawn),
        question: question.buffer,
        surfaces: drawn.gbuffer.surfaces,
        sways: drawn.water.sway,
        motion: drawn.opaque.motion,
        values,
      };
      for (const group of new Set([drawn.waves.group, ...drawn.water.drawn.map((body) => body.group)])) {
        const trails = foamOn(frame, drawn.foam, group === drawn.waves.group);
        commands.dispatch(
          'read',
          surface.shader,
          [size[0], rows],
          { ...resources, ...trails },
          drawn.light.group,
          group,
        );
      }
    },
  };
}

function pictureOf(frame: Frame, { picture }: Drawn): Texture {
  if (!picture.again) return picture.image;
  const commands = commandsFor(frame);
  const { image } = picture.again({ ...frame, commands, canvas: undefined });
  frame.device.gpu.queue.submit([commands.encoder.finish()]);
  return image;
}

function sourceOf(frame: Frame, drawn: Drawn, name: ReadName, mip: number): Source {
  switch (name) {
    case 'color':
      return imageSource(pictureOf(frame, drawn), 4, mip);
    case 'radiance':
      return { ...imageSource(drawn.radiance.image, 3, mip), finish: (value) => value / frame.preExposure };
    case 'waterNormalMap':
      if (!drawn.normalMap.map) throw new TidelightError('There is no waterNormalMap: the last frame had no Water.');
      return imageSource(drawn.normalMap.map, 4, mip);
    case 'distance':
      return { ...surfaceSource(frame, drawn, surface.DISTANCE, mip), finish: (value) => value || Infinity };
    case 'normal':
      return surfaceSource(frame, drawn, surface.NORMAL, mip);
    case 'motion':
      return surfaceSource(frame, drawn, surface.MOTION, mip);
    case 'cloudShadow':
      return surfaceSource(frame, drawn, surface.CLOUD_SHADOW, mip);
    case 'cloudTransmittance':
      return surfaceSource(frame, drawn, surface.CLOUD_TRANSMITTANCE, mip);
    case 'foam':
      return surfaceSource(frame, drawn, surface.FOAM, mip);
    default:
      throw new TidelightError(`There is no view named "${String(name)}". The views are ${readNames.join(', ')}.`);
  }
}

export async function readView(frame: Frame, drawn: Drawn, name: ReadName, mip: number): Promise<Pixels> {
  const { device } = frame;
  const source = sourceOf(frame, drawn, name, mip);
  const {
    size: [width, height],
    channels,
  } = source;
  const data = new Float32Array(width * height * channels);
  const bandRows = Math.floor(BAND_BYTES / (4 * width * channels));
  const scope = new Scope(device.gpu);
  // Every band is submitted before the first wait, so that all come from the same frame.
  const bands = Array.from({ length: Math.ceil(height / bandRows) }, async (_, i) => {
    const first = i * bandRows;
    const rows = Math.min(bandRows, height - first);
    const values = scope.buffer(name, 4 * width * rows * channels, BufferUsage.storage | BufferUsage.copySrc);
    const commands = commandsFor(frame);
    source.encode(commands, scope, { values, first, rows });
    data.set(
      new Float32Array(await submitAndRead(scope, commands.encoder, values, values.size)),
      first * width * channels,
    );
  });
  await Promise.all(bands).finally(() => scope.destroy());
  return { width, height, channels, data: source.finish ? data.map((value) => source.finish!(value)) : data };
}
