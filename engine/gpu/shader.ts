/** The shapes in which the build hands linked shaders, their bind groups and their structs to TypeScript. */

declare const phantom: unique symbol;

/** The resources that one WESL module declares. `Resources` names each with its type. */
export interface GroupLayout<Name extends string = string, Resources = unknown> {
  readonly name: Name;
  readonly entries: readonly (GPUBindGroupLayoutEntry & { readonly name: string })[];
  readonly [phantom]?: Resources;
}

/** A bind group, branded with the module that declares it, so that one cannot be passed for another. */
export type Group<Name extends string> = GPUBindGroup & { readonly [phantom]: Name };

/** Group 0 is the frame's, group 1 holds the shader's own `Resources`, and the `Shared` groups follow. */
export interface Shader<Resources = unknown, Shared extends readonly GPUBindGroup[] = readonly GPUBindGroup[]> {
  readonly name: string;
  readonly code: () => string;
  /** By group number. A number that the shader does not use has no layout. */
  readonly layouts: readonly (GroupLayout | undefined)[];
  /** Present in compute shaders only. */
  readonly workgroup?: readonly [number, number, number];
  readonly [phantom]?: [Resources, Shared];
}

/** Views of one block of bytes. */
export interface Words {
  readonly f32: Float32Array<ArrayBuffer>;
  readonly u32: Uint32Array<ArrayBuffer>;
}

export function words(bytes: number): Words {
  const buffer = new ArrayBuffer(bytes);
  return { f32: new Float32Array(buffer), u32: new Uint32Array(buffer) };
}

/** Stores a vector, and returns the place after it. */
export function put(out: Float32Array | Uint32Array, at: number, vector: ArrayLike<number>, length: number): number {
  for (let i = 0; i < length; i++) out[at++] = vector[i];
  return at;
}

/** A WESL struct's size in bytes, and the function that lays a value out as the GPU reads it. */
export interface Struct<Value> {
  readonly name: string;
  readonly size: number;
  write(out: Words, word: number, value: Value): void;
}
