import { vec4 } from 'gl-matrix';
import * as tidelight from 'tidelight';
import { requestDevice } from 'tidelight/node';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { submitAndRead } from '../../../engine/gpu/readback.ts';
import { device, view } from '../../support/gpu.ts';
import { watchErrors } from '../../support/hosting.ts';
import { centre, expectWithin, gaps, mean, most, pixel } from '../../support/numbers.ts';
import { camera, sun, worldOf } from '../../support/world.ts';

const { createHost, shaderLibrary } = tidelight;
const EYE = { position: [0, 2, 0], rotation: [0, 0, 0, 1], fovY: 55, near: 0.5 };
const SIZE = { width: 32, height: 32 };

/** A wall 3 m wide and 6 m high, 10 m north of the camera, whose foot is 3 m under water. */
const wall = (fragment) => `
  struct Corner { @builtin(position) clip: vec4f, @location(0) position: vec3f }
  @vertex fn place(@builtin(vertex_index) i: u32) -> Corner {
    let position = vec3f(3.0 * f32(i & 1u) - 1.5, 6.0 * f32(i >> 1u) - 5.0, -10.0);
    return Corner(tl_project(position), position);
  }
  @fragment fn shade(at: Corner) -> @location(0) ${fragment}`;

function pipelineOf(library, source, format, depthStencil) {
  const module = device.createShaderModule({ code: library.code + source });
  return device.createRenderPipeline({
    layout: device.createPipelineLayout({
      bindGroupLayouts: [device.createBindGroupLayout({ entries: library.entries })],
    }),
    vertex: { module },
    fragment: { module, targets: [{ format }] },
    primitive: { topology: 'triangle-strip' },
    depthStencil: { depthWriteEnabled: true, ...depthStencil },
  });
}

async function hosted(world, { lens = {}, format = 'depth32float', encoder, hdr = false, ...options } = {}) {
  const host = await createHost(world.env, {
    device,
    antialias: false,
    luminance: 1000,
    onError: watchErrors(),
    ...options,
  });
  onTestFinished(() => host.destroy());
  const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING;
  const [color, depth] = ['rgba16float', format].map((each) =>
    device.createTexture({ size: SIZE, format: each, usage }),
  );
  const library = shaderLibrary(['camera'], { group: 0 });
  const frame = host.begin({ ...SIZE, encoder, camera: { ...EYE, ...lens } });
  const own = encoder ?? device.createCommandEncoder();
  const stencil = format.includes('stencil') && { stencilLoadOp: 'clear', stencilStoreOp: 'store' };
  const pass = own.beginRenderPass({
    colorAttachments: [{ view: color.createView(), loadOp: 'clear', storeOp: 'store' }],
    depthStencilAttachment: {
      view: depth.createView(),
      depthLoadOp: 'clear',
      depthStoreOp: 'store',
      depthClearValue: lens.reversed ? 0 : 1,
      ...stencil,
    },
  });
  pass.setPipeline(
    pipelineOf(library, wall('vec4f { return vec4f(2.0, 0.0, 0.0, 1.0); }'), 'rgba16float', {
      format,
      depthCompare: lens.reversed ? 'greater' : 'less',
    }),
  );
  pass.setBindGroup(0, library.bind(frame));
  pass.draw(4);
  pass.end();
  if (!encoder) device.queue.submit([own.finish()]);
  const composed = frame.compose({ encoder, color, depth });
  const picture = composed.finish({ encoder, hdr });
  if (encoder) device.queue.submit([encoder.finish()]);
  return { host, frame, composed, picture, color, depth };
}

describe('a host', () => {
  test.each([
    ['standard', { far: 100 }, 'depth24plus-stencil8'],
    ['standard and infinite', {}, 'depth24plus'],
    ['reversed', { reversed: true, far: 100 }, 'depth32float'],
    ['reversed and infinite', { reversed: true }, 'depth32float'],
  ])('with %s depth gets the picture that our own renderer draws', async (_, lens, format) => {
    const { host, frame } = await hosted(worldOf({ Water: {} }), {
      lens,
      format,
      encoder: lens.far && device.createCommandEncoder(),
    });
    const twin = {
      Mesh: { geometry: 3 },
      Material: { r: 1, g: 0, b: 0, emission: 2000 },
      Transform: { z: -10, sx: 3, sy: 6 },
    };
    const own = await view(worldOf({ ...camera(2), Camera: { near: 0.5 } }, { Water: {} }, twin), 32, 32);
    const [distance, radiance] = [await host.read('distance'), await host.read('radiance')];
    expect(centre(distance)[0]).toBeCloseTo(10, 1);
    const nearness = ({ data }) => data.map((value) => 1 / value);
    expect(most(gaps(nearness(distance), nearness(await own.read('distance'))))).toBeLessThan(1e-4);
    expect(most(gaps(radiance.data, (await own.read('radiance')).data))).toBeLessThan(20);
    // Its reflection and its foot, in the water.
    expect(pixel(radiance, 16, 24)[0]).toBeGreaterThan(200);

    const [x, , z, w] = vec4.transformMat4([], [1, 0, -(lens.far ?? 1e9), 1], frame.projection);
    expect(most(gaps([x * Math.tan(0.48), z / w], [1, lens.reversed ? 0 : 1]))).toBeLessThan(1e-3);
    expect(Object.keys((await host.timings()).passes).filter((name) => /g-buffer|lamp|deferred/.test(name))).toEqual(
      [],
    );
  });

  test('can have linear light back, exposed for middle grey', async () => {
    const { host, picture } = await hosted(worldOf(), { hdr: true, lens: { exposure: 100 } });
    expect(picture.format).toBe('rgba16float');
    expectWithin(centre(await host.read('color'))[0], 0.18 * 20 * 0.89, 0.01);
  });

  test('hears of a lost device, begins nothing on it, and goes on with another', async () => {
    const [doomed, errors] = [await requestDevice(), []];
    // Only a driver can lose a device for a reason of its own.
    Object.defineProperty(doomed, 'lost', { value: doomed.lost.then(() => ({ reason: 'unknown', message: 'reset' })) });
    const world = worldOf(sun(30), { Water: {} });
    const host = await createHost(world.env, {
      device: doomed,
      antialias: false,
      luminance: 1000,
      onError: (error) => errors.push(error),
    });
    onTestFinished(() => host.destroy());
    doomed.destroy();
    await vi.waitFor(() => expect(errors).toMatchObject([{ kind: 'lost' }]));
    expect(host.begin({ ...SIZE, camera: EYE })).toBeUndefined();

    const fresh = await hosted(world);
    await host.setDevice(device);
    host
      .begin({ ...SIZE, camera: EYE })
      .compose({ color: fresh.color, depth: fresh.depth })
      .finish();
    expect(most(gaps((await host.read('color')).data, (await fresh.host.read('color')).data))).toBeLessThan(0.01);
    expect(errors).toHaveLength(1);
  });

  test('is told what is wrong with its textures or camera', async () => {
    const { host, color, depth } = await hosted(worldOf());
    const begin = (lens, size = SIZE) => host.begin({ ...size, camera: { ...EYE, ...lens } });
    expect(() => begin({}).compose({ color: depth, depth })).toThrow('The color texture must be 32×32');
    expect(() => begin({}, { width: 8, height: 8 }).compose({ color, depth })).toThrow('must be 8×8');
    expect(() => begin({ far: 0.1 })).toThrow("The camera's far is 0.1");
    expect(() => begin({ position: [0, NaN, 0] })).toThrow('is NaN');
    expect(begin({}, { width: 0, height: 8 })).toBeUndefined();
  });
});

describe('the shader library', () => {
  test("works all together beside a host's own names, and gives the sea, light and air of the frame", async () => {
    const world = worldOf(
      sun(50),
      { Water: {} },
      { Wind: { speed: 9 } },
      { Atmosphere: { fog: 0.001, fogHeight: 5000 } },
    );
    const { composed } = await hosted(world);
    const library = shaderLibrary(['camera', 'light', 'air', 'waves', 'surface'], { group: 1 });
    expect(
      [...library.code.matchAll(/^(?:@.*?)?\b(?:fn|struct|const|var(?:<.*?>)?) ?(\w+)/gm)]
        .map(([, name]) => name)
        .filter((name) => !name.startsWith('tl_')),
    ).toEqual([]);
    const module = device.createShaderModule({
      code: `${library.code}
        const PI = 3; fn remap(a: f32) -> f32 { return a; } struct Surface { frame: f32 } var<private> sea = 1;
        @group(0) @binding(0) var<storage, read_write> frame: array<vec4f>;
        @compute @workgroup_size(1) fn main() {
          let water = tl_water_at(vec2f(30.0, -70.0));
          frame[0] = vec4f(water.normal, water.height);
          frame[1] = vec4f(tl_to_light(), tl_sunlit(vec3f(0.0)));
          frame[2] = vec4f(tl_direct_light(vec3f(0.0, 4e4, 0.0)), f32(tl_g_buffer(vec3f(1.0), water.normal, 1.0, 0.0).y == 0xffffffffu));
          frame[3] = tl_see_through(vec4f(1e3, 1e3, 1e3, 0.5), vec3f(0.0, 1.0, -1.0), vec2f(16.0, 1.0));
          frame[4] = tl_see_through(vec4f(1e3, 1e3, 1e3, 0.5), vec3f(0.0, 1.0, -1001.0), vec2f(16.0, 1.0))
            - tl_see_through(vec4f(0.0, 0.0, 0.0, 0.5), vec3f(0.0, 1.0, -1001.0), vec2f(16.0, 1.0));
          frame[5] = vec4f(tl_ambient_light(vec3f(0.0), water.normal) + tl_reflected_light(vec3f(0.0), water.normal, 0.5), remap(f32(PI)));
        }`,
    });
    const own = device.createBindGroupLayout({
      entries: [{ binding: 0, visibility: GPUShaderStage.COMPUTE, buffer: { type: 'storage' } }],
    });
    const layout = device.createPipelineLayout({
      bindGroupLayouts: [own, device.createBindGroupLayout({ entries: library.entries })],
    });
    const [buffer, encoder] = [
      device.createBuffer({ size: 96, usage: GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC }),
      device.createCommandEncoder(),
    ];
    const pass = encoder.beginComputePass();
    pass.setPipeline(device.createComputePipeline({ layout, compute: { module } }));
    pass.setBindGroup(0, device.createBindGroup({ layout: own, entries: [{ binding: 0, resource: { buffer } }] }));
    pass.setBindGroup(1, library.bind(composed));
    pass.dispatchWorkgroups(1);
    pass.end();
    const values = [...new Float32Array(await submitAndRead(composed.frame.view, encoder, buffer, 96))];
    const { normal, height } = world.env.water.sample(30, -70);
    expect(
      most(gaps(values.slice(0, 8), [...normal, height - 2, 0, Math.sin(0.8727), Math.cos(0.8727), 1])),
    ).toBeLessThan(0.003);
    // 133 klx above the air, in units of 1,000; and a kilometre of this fog lets through 1/e, and the air 93% of that.
    expectWithin(values[9], 133, 0.02);
    expectWithin(values[17] / values[13], 0.93 / Math.E, 0.03);
    expect([values[11], values[15], values[21] > 0, values[23]]).toEqual([1, 0.5, true, 3]);
  });

  /** A game's own frame, with a grey wall 10 m away in its G-buffer. */
  function drawWithWall() {
    const library = shaderLibrary(['camera', 'surface'], { group: 0 });
    const { color, depth } = tidelight.gBufferFormats;
    const source = wall('vec2u { return tl_g_buffer(vec3f(0.5), vec3f(0.0, 0.0, 1.0), 0.6, 0.0); }');
    const pipeline = pipelineOf(library, source, color, { format: depth, depthCompare: 'greater' });
    return (frame, scene) => {
      const prepared = tidelight.prepareStage(frame, scene);
      const lit = tidelight.opaqueStage(frame, scene, prepared, (gbuffer) =>
        tidelight.drawIntoGBuffer(frame, gbuffer, (pass) => {
          pass.setPipeline(pipeline);
          pass.setBindGroup(0, library.bind({ frame }));
          pass.draw(4);
        }),
      );
      const composed = tidelight.environmentStage(frame, prepared, lit);
      return { ...prepared, ...lit, ...composed, ...tidelight.finishStage(frame, composed) };
    };
  }

  test('lets a game draw its own ground into the G-buffer, to be lit like a mesh', async () => {
    const custom = await view(worldOf(camera(2), sun(40), { Mesh: {}, Transform: { x: 1, y: 2, z: -3 } }), 32, 32, {
      draw: drawWithWall(),
      effects: false,
    });
    const mesh = await view(
      worldOf(camera(2), sun(40), { Mesh: { geometry: 3 }, Transform: { z: -10, sx: 3, sy: 6 } }),
      32,
      32,
      { effects: false },
    );
    const [ours, theirs] = [await mesh.read('radiance'), await custom.read('radiance')];
    expectWithin(mean(centre(theirs)), mean(centre(ours)), 0.01);
    expect(pixel(await custom.read('distance'), 26, 16)[0]).toBeLessThan(3);
  });

  test('gives that ground neither the glow nor the motion of the meshes', async () => {
    const hidden = { Mesh: {}, Material: { emission: 1e5 }, Transform: { y: 2, z: -14, sx: 3, sy: 3 } };
    const before = { Mesh: {}, Material: { emission: 1e5 }, Transform: { x: 1, y: 2, z: -3 } };
    const seen = async (...meshes) => {
      const world = worldOf(camera(2), sun(40, 180), ...meshes);
      const renderer = await view(world, 32, 32, { draw: drawWithWall(), antialias: true, effects: false });
      world.ids.forEach((id, i) => i !== 1 && (world.Transform.y[id] += 0.1 * (i + 1)));
      renderer.draw();
      return [await renderer.read('radiance'), await renderer.read('motion')];
    };
    const [[alone, still], [radiance, motion]] = [await seen(), await seen(hidden, before)];
    expectWithin(mean(centre(radiance)), mean(centre(alone)), 0.01);
    expectWithin(centre(motion)[1], centre(still)[1], 0.01);
    expect(pixel(radiance, 26, 16)[0]).toBeGreaterThan(5e4);
  });
});
