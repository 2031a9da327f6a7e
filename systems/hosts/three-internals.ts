/** All that tidelight knows of three.js beyond its documented interface. */
import {
  ExternalTexture,
  HalfFloatType,
  LinearFilter,
  NearestFilter,
  Node,
  RenderObjectRefreshType,
  RGIntegerFormat,
  UnsignedIntType,
} from 'three/webgpu';
import type { NodeBuilder, Texture, WebGPURenderer } from 'three/webgpu';

interface Backend {
  readonly device?: GPUDevice;
  get(texture: Texture): { readonly texture: GPUTexture };
}

const backendOf = (renderer: WebGPURenderer): Backend => renderer.backend as unknown as Backend;

/** Nothing if three has fallen back to WebGL. */
export const deviceOf = (renderer: WebGPURenderer): GPUDevice | undefined => backendOf(renderer).device;

/** What lies behind a render target's texture. A resize replaces it. */
export const gpuTextureOf = (renderer: WebGPURenderer, texture: Texture): GPUTexture =>
  backendOf(renderer).get(texture).texture;

/** One of our textures as three's. It binds by these flags, and not by the texture itself. */
export function wrapTexture(
  source: GPUTexture | undefined,
  { viewDimension, sampleType }: GPUTextureBindingLayout,
): Texture {
  const filter = sampleType === 'float' ? LinearFilter : NearestFilter;
  return Object.assign(new ExternalTexture(source as never), {
    image: { width: source?.width ?? 1, height: source?.height ?? 1, depth: source?.depthOrArrayLayers ?? 1 },
    generateMipmaps: false,
    minFilter: filter,
    magFilter: filter,
    isArrayTexture: viewDimension === '2d-array',
    is3DTexture: viewDimension === '3d',
    ...(sampleType === 'depth' && { isDepthTexture: true, compareFunction: null }),
    ...(sampleType === 'uint' ? { type: UnsignedIntType, format: RGIntegerFormat } : { type: HalfFloatType }),
  });
}

interface Building {
  readonly observer: { needsRefresh(drawn: object, frame: unknown): number };
  getNodeProperties(node: Node): object;
  format(code: string, from: string, to: unknown): string;
}

/** A node whose WGSL is written, from that of its inputs, while its shader is being built. */
export function writtenNode<Type extends string>(
  type: Type,
  inputs: readonly Node[],
  write: (builder: NodeBuilder, values: unknown[]) => string,
): Node<Type> {
  const node = new Node(type);
  node.setup = (builder) => {
    Object.assign((builder as unknown as Building).getNodeProperties(node), inputs);
    return null;
  };
  node.generate = (builder, output) => {
    const values = inputs.map((input) => input.build(builder));
    return (builder as unknown as Building).format(write(builder, values), type, output);
  };
  return node as Node<Type>;
}

/** three binds a mesh's textures again only when the mesh changes. This has it do so whenever a version does too. */
export function rebindOn(builder: NodeBuilder, version: () => number): void {
  const { observer } = builder as unknown as Building;
  const [usual, seen] = [observer.needsRefresh.bind(observer), new WeakMap<object, number>()];
  observer.needsRefresh = (drawn, frame) => {
    const need = usual(drawn, frame);
    if (seen.get(drawn) === version()) return need;
    seen.set(drawn, version());
    return RenderObjectRefreshType.FULL;
  };
}

/** The direction and roughness that three asks of an environment node. It asks for the diffuse light with a constant. */
export function environmentRequest(builder: NodeBuilder): { direction: never; roughness: never; diffuse: boolean } {
  const context = (builder as unknown as { context: Record<'getUV' | 'getTextureLevel', () => never> }).context;
  const roughness = context.getTextureLevel();
  const { isConstNode, node } = roughness as { isConstNode?: boolean; node?: { isConstNode?: boolean } };
  return { direction: context.getUV(), roughness, diffuse: Boolean(isConstNode ?? node?.isConstNode) };
}
