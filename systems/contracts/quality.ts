/** What each tier spends. Tiers change sample counts only: the sea, clouds and light are the same in all. */
import type { Size } from '../../engine/gpu/scope.ts';
import type { TraceData } from '../../shaders/generated/clouds/schedule.ts';

export interface Tier {
  /** Whether a frame may build on earlier ones. */
  readonly temporal: boolean;
  readonly antialias: boolean;
  readonly skyView: Size;
  readonly skySteps: number;
  /** Columns and rows across the view. Columns come in eights. */
  readonly haze: Size;
  readonly shaftSamples: number;
  readonly probe: Size;
  /** Screen pixels to one of the cloud buffer, each way. */
  readonly cloudScale: number;
  /** Pixels of the cloud buffer to one ray of a frame, each way. */
  readonly cloudBlock: number;
  /** Settled parts of the cloud buffer take rays in only one of this many frames. */
  readonly cloudShifts: number;
  /** Rays that are averaged each time that a pixel is marched. */
  readonly cloudRays: number;
  readonly cloudMarch: TraceData['quality'];
  readonly probeMarch: TraceData['quality'];
  readonly shadowTexels: number;
  /** The least and most steps through a layer. */
  readonly shadowSteps: readonly [number, number];
  readonly foamTexels: number;
  readonly meshShadowTexels: number;
}

type March = Tier['cloudMarch'];

const CHEAP_MARCH: March = { steps: 40, points: 2, stride: 0.02, pace: 2, detail_reach: 1e-3 };

// prettier-ignore
export const tiers = {
  low: {
    temporal: true, antialias: false,
    skyView: [96, 48], skySteps: 12, haze: [32, 24], shaftSamples: 1, probe: [192, 48],
    cloudScale: 2, cloudBlock: 4, cloudShifts: 1, cloudRays: 1,
    cloudMarch: { steps: 32, points: 2, stride: 0.004, pace: 1, detail_reach: 40 },
    probeMarch: CHEAP_MARCH,
    shadowTexels: 192, shadowSteps: [12, 40], foamTexels: 192, meshShadowTexels: 640,
  },
  medium: {
    temporal: true, antialias: true,
    skyView: [128, 64], skySteps: 16, haze: [64, 40], shaftSamples: 2, probe: [192, 48],
    cloudScale: 2, cloudBlock: 4, cloudShifts: 1, cloudRays: 1,
    cloudMarch: { steps: 36, points: 2, stride: 0.0035, pace: 0.9, detail_reach: 40 },
    probeMarch: CHEAP_MARCH,
    shadowTexels: 256, shadowSteps: [16, 48], foamTexels: 256, meshShadowTexels: 1024,
  },
  high: {
    temporal: true, antialias: true,
    skyView: [192, 96], skySteps: 20, haze: [96, 56], shaftSamples: 2, probe: [512, 96],
    cloudScale: 1, cloudBlock: 4, cloudShifts: 3, cloudRays: 1,
    cloudMarch: { steps: 44, points: 3, stride: 0.003, pace: 0.8, detail_reach: 40 },
    probeMarch: { steps: 64, points: 2, stride: 0.008, pace: 1.3, detail_reach: 40 },
    shadowTexels: 384, shadowSteps: [16, 64], foamTexels: 384, meshShadowTexels: 1408,
  },
  reference: {
    temporal: false, antialias: false,
    skyView: [256, 128], skySteps: 48, haze: [160, 90], shaftSamples: 6, probe: [512, 96],
    cloudScale: 1, cloudBlock: 1, cloudShifts: 1, cloudRays: 8,
    cloudMarch: { steps: 512, points: 3, stride: 0.001, pace: 0.4, detail_reach: 40 },
    probeMarch: { steps: 128, points: 2, stride: 0.005, pace: 1, detail_reach: 40 },
    shadowTexels: 512, shadowSteps: [32, 128], foamTexels: 512, meshShadowTexels: 2048,
  },
} as const satisfies Record<string, Tier>;

export type Quality = keyof typeof tiers;
