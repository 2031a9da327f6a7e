/** Calls the shader library from three's node materials, with its resources bound as three's own. */
import { buffer, code, renderGroup, texture, texture3D } from 'three/tsl';
import { RepeatWrapping, type Node, type NodeBuilder, type Texture, type TextureNode } from 'three/webgpu';
import { contentsOf, textureOf } from '../../engine/gpu/scope.ts';
import { bindings } from '../../shaders/generated/library.ts';
import { gatherParts, type LibraryPart } from './library.ts';
import { rebindOn, wrapTexture, writtenNode } from './three-internals.ts';

/** three has no samplers apart from textures, so each of ours is borrowed from a texture that is read through it. */
const SAMPLERS: Readonly<Record<string, string>> = { clamped: 'transmittance_table', panoramic: 'sky_probe' };

export class LibraryNodes {
  private readonly textures = new Map<
    string,
    { node: TextureNode; changes: number; wrappers: Map<GPUTexture, Texture> }
  >();
  private readonly uniforms = new Map<string, { node: Node; words: Uint32Array }>();
  /** The shaders that have the library's code already. */
  private readonly included = new WeakSet<NodeBuilder>();

  constructor() {
    for (const name of gatherParts(['light', 'air']).resources) {
      const { entry, size = 0 } = bindings[name];
      if (entry.texture) {
        const node = (entry.texture.viewDimension === '3d' ? texture3D : texture)(this.wrap(name, undefined));
        this.textures.set(name, { node: node as TextureNode, changes: 0, wrappers: new Map() });
      } else if (entry.buffer) {
        const words = new Uint32Array(size / 4);
        this.uniforms.set(name, { node: buffer(words, 'uvec4', size / 16).setGroup(renderGroup), words });
      }
    }
  }

  /** Points the nodes at a frame's resources. */
  update(resources: Readonly<Record<string, object>>): void {
    for (const [name, { words }] of this.uniforms)
      if (resources[name]) words.set(contentsOf(resources[name] as GPUBuffer)!);
    for (const [name, held] of this.textures) {
      const { node, wrappers } = held;
      const source = resources[name] && textureOf(resources[name] as GPUTextureView);
      if (!source) continue;
      if (!wrappers.has(source)) {
        // Some alternate from frame to frame. Any older than that has been destroyed.
        const [oldest] = wrappers;
        if (wrappers.size === 3 && wrappers.delete(oldest[0])) oldest[1].dispose();
        wrappers.set(source, this.wrap(name, source));
      }
      if (node.value !== wrappers.get(source)) held.changes++;
      node.value = wrappers.get(source)!;
    }
  }

  /** A node that calls one of the library's functions. A shader has the parts that `partsFor` gives its material. */
  call<Type extends string>(
    name: string,
    type: Type,
    inputs: readonly Node[],
    partsFor: (builder: NodeBuilder) => LibraryPart[],
  ): Node<Type> {
    return writtenNode(type, inputs, (builder, values) => {
      this.include(builder, partsFor(builder));
      return `tl_loaded_${type}(tl_load(), tl_${name}(${values.join()}))`;
    });
  }

  dispose(): void {
    for (const { wrappers } of this.textures.values()) for (const wrapper of wrappers.values()) wrapper.dispose();
  }

  private wrap(name: string, source: GPUTexture | undefined): Texture {
    const wrapper = wrapTexture(source, bindings[name].entry.texture!);
    if (name === SAMPLERS.panoramic) wrapper.wrapS = RepeatWrapping;
    return wrapper;
  }

  private include(builder: NodeBuilder, parts: LibraryPart[]): void {
    if (this.included.has(builder)) return;
    const gathered = gatherParts(parts);
    const names = new Map<string, string>();
    let [globals, loads] = ['', ''];
    for (const name of gathered.resources) {
      const { declaration, load } = bindings[name];
      if (load) {
        globals += `${declaration.replace('uniform', 'private')}\n`;
        loads += `tl_${name} = ${load.replaceAll('$', this.uniforms.get(name)!.node.build(builder) as string)};\n`;
      } else if (name in SAMPLERS)
        names.set(name, this.textures.get(SAMPLERS[name])!.node.build(builder, 'sampler') as string);
      else names.set(name, this.textures.get(name)!.node.build(builder, 'property') as string);
    }
    const renamed = gathered.code.replace(/\btl_(\w+)/g, (whole, name: string) => names.get(name) ?? whole);
    // Arguments are evaluated in order, so the uniforms are loaded before the function that reads them runs.
    const passes = ['vec3', 'vec4'].map(
      (type) => `fn tl_loaded_${type}(done: bool, value: ${type}f) -> ${type}f { return value; }\n`,
    );
    code(`${globals}${renamed}\nfn tl_load() -> bool {\n${loads}return true;\n}\n${passes.join('')}`).build(builder);
    const textures = gathered.resources.flatMap((name) => this.textures.get(name) ?? []);
    rebindOn(builder, () => textures.reduce((sum, { changes }) => sum + changes, 0));
    this.included.add(builder);
  }
}
