/** Renderers for tests. Each lives for one test, inside an error scope, on a device that all tests share. */
import { vec3 } from 'gl-matrix';
import { createRenderer, drawFrame } from 'tidelight';
import { requestDevice } from 'tidelight/node';
import { expect, onTestFinished } from 'vitest';
import { declaredGroup, linkModule, readSources } from '../../engine/build/link.ts';
import { Commands } from '../../engine/gpu/commands.ts';
import { BufferUsage } from '../../engine/gpu/flags.ts';
import { submitAndRead } from '../../engine/gpu/readback.ts';
import { frameGroup } from '../../systems/renderer/begin-frame.ts';
import { worldOf } from './world.ts';

export const device = await requestDevice();
// This one is never destroyed, so that pipelines and noise outlive each test.
await createRenderer(worldOf().env, { device, width: 1, height: 1 });

const sources = readSources('shaders');

const KERNEL = `
@group(1) @binding(0) var<storage, read> test_inputs: array<vec4f>;
@group(1) @binding(1) var<storage, read_write> test_outputs: array<vec4f>;
@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (id.x < arrayLength(&test_inputs)) { test_outputs[id.x] = test(test_inputs[id.x]); }
}`;

async function evaluate({ frame, drawn }, source, inputs) {
  const all = { ...sources, 'tests/kernel': source + KERNEL };
  const { code, groups, workgroup } = await linkModule(all, 'tests/kernel');
  const layouts = groups.map((name) => name && declaredGroup(name, all[name]).layout);
  const made = { 'lighting/daylight': drawn.light, 'clouds/field': drawn.weather, 'water/field': drawn.waves };
  const shared = groups.slice(2).flatMap((name) => (name ? [made[name].group] : []));
  const values = new Float32Array(inputs.flatMap((input) => [...[input].flat(), 0, 0, 0].slice(0, 4)));
  const resources = {
    test_inputs: frame.view.upload('inputs', values, BufferUsage.storage),
    test_outputs: frame.view.buffer('outputs', values.byteLength, BufferUsage.storage | BufferUsage.copySrc),
  };
  const commands = new Commands(frame.device, device.createCommandEncoder(), frameGroup(frame));
  commands.dispatch(
    'test',
    { name: 'test', code: () => code, layouts, workgroup },
    [inputs.length, 1],
    resources,
    ...shared,
  );
  const results = new Float32Array(
    await submitAndRead(frame.view, commands.encoder, resources.test_outputs, values.byteLength),
  );
  return inputs.map((_, i) => Array.from(results.subarray(4 * i, 4 * i + 4)));
}

/** A renderer that has drawn one frame of the world, with helpers to draw more and to look into it. */
export async function view({ env }, width = 64, height = 36, options = {}) {
  device.pushErrorScope('validation');
  let last;
  const errors = [];
  const onError = (error) => errors.push(error.message);
  const draw = (frame, scene) => (last = { frame, drawn: drawFrame(frame, scene) }).drawn;
  const renderer = await createRenderer(env, { device, width, height, antialias: false, draw, onError, ...options });
  onTestFinished(async () => {
    renderer.destroy();
    expect([(await device.popErrorScope())?.message, ...errors]).toEqual([undefined]);
  });
  renderer.render();
  return {
    ...renderer,
    draw(time = env.scene.time, frames = 1) {
      env.update(time);
      for (let i = 0; i < frames; i++) renderer.render();
    },
    passes: async () => Object.keys((await renderer.timings()).passes),
    /** Runs `fn test(input: vec4f) -> vec4f` on each input, with the real shaders and the last frame's resources. */
    evaluate: (source, inputs) => evaluate(last, source, inputs),
    /** The world position that lies a distance along a pixel's ray. */
    along(x, y, distance) {
      const { position, right, up, forward, tanHalf } = last.frame.camera;
      const ray = vec3.scaleAndAdd([0, 0, 0], forward, right, ((2 * x + 1) / width - 1) * tanHalf[0]);
      vec3.scaleAndAdd(ray, ray, up, (1 - (2 * y + 1) / height) * tanHalf[1]);
      return vec3.scaleAndAdd(ray, position, vec3.normalize(ray, ray), distance);
    },
  };
}
