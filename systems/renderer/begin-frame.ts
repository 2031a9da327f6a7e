/** Opens a frame: places the camera, notices cuts, picks the pre-exposure, and fills the group that all passes share. */
import { vec3 } from 'gl-matrix';
import { Commands } from '../../engine/gpu/commands.ts';
import type { Scope, Uniform } from '../../engine/gpu/scope.ts';
import type { PassTimer } from '../../engine/gpu/timer.ts';
import { DEGREE } from '../../engine/physics/constants.ts';
import { clamp, halton, type Vec2, type Vec3 } from '../../engine/physics/maths.ts';
import { FrameData, layout } from '../../shaders/generated/common/frame.ts';
import type { Camera, Frame, Scopes } from '../contracts/frame.ts';
import { CELL_SIZE } from '../contracts/meshes.ts';
import type { CameraSnapshot, Luminary, Scene, SkySnapshot } from '../contracts/scene.ts';
import { skyChange } from '../contracts/sky-change.ts';

interface State {
  readonly data: Uniform<FrameData>;
  readonly samplers: Record<'clamped' | 'repeating' | 'panoramic' | 'comparing', GPUSampler>;
  last?: { frame: Frame; sky: SkySnapshot };
}

function create(scope: Scope): State {
  const sampler = (options: GPUSamplerDescriptor): GPUSampler =>
    scope.gpu.createSampler({ magFilter: 'linear', minFilter: 'linear', ...options });
  const samplers = {
    clamped: sampler({ label: 'clamped' }),
    repeating: sampler({
      label: 'repeating',
      addressModeU: 'repeat',
      addressModeV: 'repeat',
      addressModeW: 'repeat',
      mipmapFilter: 'linear',
    }),
    comparing: sampler({ label: 'comparing', compare: 'greater-equal' }),
    panoramic: sampler({ label: 'panoramic', addressModeU: 'repeat' }),
  };
  return { data: scope.uniform(FrameData), samplers };
}

/** The group that every shader has as its first. */
export function frameGroup({ device, lasting }: Scopes): GPUBindGroup {
  const { data, samplers } = lasting.keep(create);
  return device.bind(layout, { frame: data.buffer, ...samplers });
}

function aim(snapshot: CameraSnapshot, aspect: number): Camera {
  const axis = (local: Vec3): Vec3 =>
    vec3.transformQuat([0, 0, 0], local, snapshot.rotation) as [number, number, number];
  const tan = Math.tan((snapshot.fovY * DEGREE) / 2);
  return {
    right: axis([1, 0, 0]),
    up: axis([0, 1, 0]),
    forward: axis([0, 0, -1]),
    tanHalf: [tan * aspect, tan],
    ...snapshot,
  };
}

/** A power of two that brings the sky's luminance near 1: half floats then hold both its shadows and its glints. */
function preExposureFor({ sun }: SkySnapshot): number {
  if (sun.illuminance === 0) return 1;
  const elevation = Math.asin(sun.direction[1]) / DEGREE;
  return 2 ** -Math.round(clamp(8 + 1.2 * elevation, 0, 12));
}

/** Whether the view has jumped, in place, aim, light or time, by more than any history could follow. */
function isCut(last: Frame, lastSky: SkySnapshot, camera: Camera, { time, sky }: Scene): boolean {
  const before = last.camera;
  return (
    before.entity !== camera.entity ||
    vec3.distance(before.position, camera.position) > 100 + 0.05 * Math.abs(camera.position[1]) ||
    vec3.angle(before.forward, camera.forward) > Math.min(camera.fovY, 45) * DEGREE ||
    Math.abs(Math.log2(before.tanHalf[1] / camera.tanHalf[1])) > 0.5 ||
    Math.abs(time - last.time) > 2 ||
    (skyChange(lastSky, sky) > 150 && vec3.distance(lastSky.sun.direction, sky.sun.direction) > 2 * DEGREE)
  );
}

/** A game that draws things of its own. A host also says how its depth and colour become ours. */
export interface Guest {
  readonly depth?: Vec3;
  readonly luminance?: number;
}

/** The same frame, going on with another encoder. */
export function resumeFrame(frame: Frame, encoder = frame.device.gpu.createCommandEncoder({ label: 'frame' })): Frame {
  return { ...frame, commands: frame.commands.on(encoder) };
}

export function beginFrame(
  scopes: Scopes,
  timer: PassTimer,
  scene: Scene,
  snapshot: CameraSnapshot,
  guest?: Guest,
): Frame {
  const { device, lasting, view } = scopes;
  const state = lasting.keep(create);
  const { settings } = view;
  const { sky, time, seed } = scene;
  const [width, height] = settings.size;
  const camera = aim(snapshot, width / height);
  const last = state.last?.frame;
  const index = last ? last.index + 1 : 0;
  const cut = !last || !settings.tier.temporal || isCut(last, state.last!.sky, camera, scene);
  const preExposure = preExposureFor(sky);
  const before = cut ? camera : last.camera;
  const light = ({ direction, illuminance }: Luminary): number[] => [...direction, illuminance * preExposure];
  const jitter: Vec2 =
    settings.antialias && !cut ? [halton(1 + (index % 8), 2) - 0.5, halton(1 + (index % 8), 3) - 0.5] : [0, 0];
  const cell = camera.position.map((value) => Math.round(value / CELL_SIZE));
  state.data.write({
    right: camera.right,
    up: camera.up,
    forward: camera.forward,
    near: camera.near,
    altitude: camera.position[1],
    pre_exposure: preExposure,
    size: [width, height],
    tan_half: camera.tanHalf,
    jitter,
    previous_right: before.right,
    previous_up: before.up,
    previous_forward: before.forward,
    previous_tan_half: before.tanHalf,
    moved: camera.position.map((value, axis) => value - before.position[axis]),
    history: cut || last.view !== view ? 0 : preExposure / last.preExposure,
    haze: sky.haze,
    fog: sky.fog,
    fog_height: sky.fogHeight,
    key: light(sky.key),
    sun: light(sky.sun),
    moon: light(sky.moon),
    opaque_depth: guest?.depth ?? [1, 0, 0],
    opaque_scale: guest?.luminance ? guest.luminance * preExposure : 1,
    cell,
    cell_size: CELL_SIZE,
    offset: camera.position.map((value, axis) => value - cell[axis] * CELL_SIZE),
  });

  timer.beginFrame();
  const commands = new Commands(device, device.gpu.createCommandEncoder({ label: 'frame' }), frameGroup(scopes), timer);
  const frame = {
    commands,
    camera,
    index,
    time,
    elapsed: last ? time - last.time : 0,
    seed,
    cut,
    guest: !!guest,
    bare: !guest && scene.waters.length + scene.meshes.count + scene.clouds.layers.length + sky.fog === 0,
    preExposure,
    jitter,
    canvas: undefined,
    ...settings,
    ...scopes,
  };
  state.last = { frame, sky };
  return frame;
}
