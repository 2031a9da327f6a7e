/** A game with a renderer of its own: stone pillars and a pane of glass, lit by tidelight and set in its sea. */
import { createHost, shaderLibrary, type Env, type HostCamera, type HostOptions } from 'tidelight';

const SHAPES = /* wgsl */ `
@group(0) @binding(0) var<uniform> eye: vec3f;

struct Corner { @builtin(position) clip: vec4f, @location(0) position: vec3f, @location(1) normal: vec3f }

/// A corner of a box, by its number from 0 to 35.
fn box(index: u32, centre: vec3f, half: vec3f) -> Corner {
  let axis = index / 12u;
  var normal = vec3f(0.0);
  normal[axis] = f32(index / 6u % 2u) * 2.0 - 1.0;
  let across = array(vec2f(-1, -1), vec2f(1, -1), vec2f(1, 1), vec2f(-1, -1), vec2f(1, 1), vec2f(-1, 1))[index % 6u];
  let position = centre - eye + half * (normal + normal.zxy * across.x + abs(normal.yzx) * across.y);
  return Corner(tl_project(position), position, normal);
}

fn matte(color: vec3f, at: Corner) -> vec3f {
  let direct = tl_direct_light(at.position) * saturate(dot(at.normal, tl_to_light())) / 3.14159;
  return color * (direct + tl_ambient_light(at.position, at.normal));
}`;

const STONE = /* wgsl */ `${SHAPES}
@vertex fn place(@builtin(vertex_index) index: u32, @builtin(instance_index) pillar: u32) -> Corner {
  return box(index, vec3f(5.0 * f32(pillar), 0.0, -12.0 - 9.0 * f32(pillar)), vec3f(1.0, 6.0, 1.0));
}
@fragment fn shade(at: Corner) -> @location(0) vec4f {
  return vec4f(matte(vec3f(0.5, 0.36, 0.25), at), 1.0);
}`;

const GLASS = /* wgsl */ `${SHAPES}
@vertex fn place(@builtin(vertex_index) index: u32) -> Corner {
  return box(index, vec3f(-4.5, 0.0, -11.0), vec3f(1.5, 5.0, 0.05));
}
@fragment fn shade(at: Corner) -> @location(0) vec4f {
  return tl_see_through(vec4f(matte(vec3f(0.9, 0.05, 0.02), at), 0.6), at.position, at.clip.xy);
}`;

/** Returns the function that draws a frame on one encoder, and gives the picture. */
export async function createPillars(
  env: Env,
  options: HostOptions,
  reversed = false,
): Promise<(encoder: GPUCommandEncoder, width: number, height: number, camera: HostCamera) => GPUTexture | undefined> {
  const { device } = options;
  const host = await createHost(env, options);
  const eye = device.createBuffer({ size: 16, usage: GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST });
  const own = device.createBindGroupLayout({
    entries: [{ binding: 0, visibility: GPUShaderStage.VERTEX, buffer: {} }],
  });
  const ownGroup = device.createBindGroup({ layout: own, entries: [{ binding: 0, resource: { buffer: eye } }] });

  function pipeline(
    { code, entries }: { code: string; entries: GPUBindGroupLayoutEntry[] },
    source: string,
    blend?: GPUBlendState,
  ): GPURenderPipeline {
    const module = device.createShaderModule({ code: code + source });
    return device.createRenderPipeline({
      layout: device.createPipelineLayout({ bindGroupLayouts: [own, device.createBindGroupLayout({ entries })] }),
      vertex: { module },
      fragment: { module, targets: [{ format: 'rgba16float', blend }] },
      primitive: { cullMode: 'back' },
      depthStencil: { format: 'depth24plus', depthWriteEnabled: !blend, depthCompare: reversed ? 'greater' : 'less' },
    });
  }
  const lit = shaderLibrary(['camera', 'light'], { group: 1 });
  const veiled = shaderLibrary(['camera', 'light', 'air'], { group: 1 });
  const stone = pipeline(lit, STONE);
  const glass = pipeline(veiled, GLASS, {
    color: { operation: 'add', srcFactor: 'src-alpha', dstFactor: 'one-minus-src-alpha' },
    alpha: { operation: 'add', srcFactor: 'zero', dstFactor: 'one-minus-src-alpha' },
  });
  let targets: GPUTexture[] = [];

  return (encoder, width, height, camera) => {
    const frame = host.begin({ encoder, width, height, camera: { ...camera, reversed } });
    if (!frame) return undefined;
    if (targets[0]?.width !== width || targets[0].height !== height) {
      for (const target of targets) target.destroy();
      const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING;
      targets = (['rgba16float', 'depth24plus'] as const).map((format) =>
        device.createTexture({ size: [width, height], format, usage }),
      );
    }
    const [color, depth] = targets;
    const draw = (
      onto: GPUTexture,
      loadOp: GPULoadOp,
      what: GPURenderPipeline,
      group: GPUBindGroup,
      count: number,
    ): void => {
      const pass = encoder.beginRenderPass({
        colorAttachments: [{ view: onto.createView(), loadOp, storeOp: 'store' }],
        depthStencilAttachment: {
          view: depth.createView(),
          depthLoadOp: loadOp,
          depthStoreOp: 'store',
          depthClearValue: reversed ? 0 : 1,
        },
      });
      pass.setPipeline(what);
      pass.setBindGroup(0, ownGroup);
      pass.setBindGroup(1, group);
      pass.draw(36, count);
      pass.end();
    };
    device.queue.writeBuffer(eye, 0, Float32Array.from(camera.position));
    draw(color, 'clear', stone, lit.bind(frame), 8);
    const composed = frame.compose({ encoder, color, depth });
    draw(composed.color, 'load', glass, veiled.bind(composed), 1);
    return composed.finish({ encoder });
  };
}
