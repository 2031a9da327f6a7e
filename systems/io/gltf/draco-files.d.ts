declare module 'draco3dgltf/draco_decoder_gltf.wasm' {
  const dataUri: string;
  export default dataUri;
}

declare module 'draco3dgltf/draco_decoder_gltf_nodejs.js' {
  export default function createModule(options: { wasmBinary: Uint8Array }): Promise<unknown>;
}
