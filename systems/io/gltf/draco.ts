/** Draco's decoder for browsers. The build embeds it in a chunk that is fetched only for a model that needs it. */
import { BufferUtils } from '@gltf-transform/core';
import wasm from 'draco3dgltf/draco_decoder_gltf.wasm';
import createModule from 'draco3dgltf/draco_decoder_gltf_nodejs.js';

export const createDraco = (): Promise<unknown> =>
  createModule({ wasmBinary: BufferUtils.createBufferFromDataURI(wasm) });
