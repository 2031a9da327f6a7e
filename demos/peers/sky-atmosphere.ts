/** webgpu-sky-atmosphere: its compute renderer with lookup tables, at their default sizes. It stops at linear light. */
import { mat4 } from 'gl-matrix';
import { SkyWithLutsComputeRenderer } from 'webgpu-sky-atmosphere';
import { entitiesWith, position, rotation, towardsSun, type Contender, type Triple } from './contender.ts';
import { exposed, readTexture } from './pictures.ts';

/** Lux above the atmosphere. Its sun has an illuminance of 1. */
const SUNLIGHT = 133_000;

export const skyAtmosphere: Contender = (stage) => async () => {
  const { device, env, width, height, exposure = 1 } = stage;
  const [[eye], [sun]] = [entitiesWith(env, 'Camera'), entitiesWith(env, 'Sun')];
  const { TEXTURE_BINDING, STORAGE_BINDING, COPY_SRC } = GPUTextureUsage;
  const target = (format: GPUTextureFormat, usage: number): { texture: GPUTexture } => ({
    texture: device.createTexture({ size: [width, height], format, usage }),
  });
  const renderTarget = target('rgba16float', STORAGE_BINDING | COPY_SRC);
  const renderer = await SkyWithLutsComputeRenderer.createAsync(device, {
    skyRenderer: {
      renderTarget,
      backBuffer: target('rgba16float', TEXTURE_BINDING),
      // A new texture holds zeros, which in reversed depth is sky.
      depthBuffer: { ...target('r32float', TEXTURE_BINDING), reverseZ: true },
    },
  });
  const fovY = (env.components.Camera.fovY[eye] * Math.PI) / 180;
  const [inverseProjection, inverseView]: number[][] = [[], []];
  mat4.invert(inverseProjection, mat4.perspectiveZO([], fovY, width / height, 100, 0.001));

  const draw = (timestampWrites?: GPUComputePassTimestampWrites): void => {
    const kilometres = position(env, eye).map((metres) => metres / 1000) as Triple;
    mat4.fromRotationTranslation(inverseView, rotation(env, eye), kilometres);
    renderer.updateUniforms({
      camera: { position: kilometres, inverseView, inverseProjection },
      sun: { direction: towardsSun(env, sun) },
      screenResolution: [width, height],
    });
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginComputePass({ timestampWrites });
    // `renderLutsAndSky` would also fill the aerial perspective table, which an empty scene never reads.
    renderer.renderSkyViewLut(pass);
    renderer.renderSky(pass);
    pass.end();
    device.queue.submit([encoder.finish()]);
  };

  return {
    draw: () => draw(),
    picture: async () => exposed(await readTexture(device, renderTarget.texture), SUNLIGHT * exposure),
    async timeSky() {
      const { QUERY_RESOLVE, COPY_SRC, COPY_DST, MAP_READ } = GPUBufferUsage;
      const querySet = device.createQuerySet({ type: 'timestamp', count: 2 });
      const resolved = device.createBuffer({ size: 16, usage: QUERY_RESOLVE | COPY_SRC });
      const readable = device.createBuffer({ size: 16, usage: COPY_DST | MAP_READ });
      draw({ querySet, beginningOfPassWriteIndex: 0, endOfPassWriteIndex: 1 });
      const encoder = device.createCommandEncoder();
      encoder.resolveQuerySet(querySet, 0, 2, resolved, 0);
      encoder.copyBufferToBuffer(resolved, 0, readable, 0, 16);
      device.queue.submit([encoder.finish()]);
      await readable.mapAsync(GPUMapMode.READ);
      const [begin, end] = new BigInt64Array(readable.getMappedRange());
      for (const used of [querySet, resolved, readable]) used.destroy();
      return Number(end - begin) / 1e6;
    },
  };
};
