/** WebGPU's flag values. Node has no globals for them, and importing tidelight must not add any. */
export const BufferUsage = {
  mapRead: 1,
  copySrc: 4,
  copyDst: 8,
  index: 16,
  vertex: 32,
  uniform: 64,
  storage: 128,
  queryResolve: 512,
} as const;
export const TextureUsage = { copySrc: 1, copyDst: 2, sampled: 4, storage: 8, attachment: 16 } as const;
export const Stage = { vertex: 1, fragment: 2, compute: 4 } as const;
export const MAP_READ = 1;
