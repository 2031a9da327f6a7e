import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const path = (file) => fileURLToPath(new URL(file, import.meta.url));

export default defineConfig({
  resolve: {
    alias: {
      'tidelight/gltf': path('systems/io/gltf/node.ts'),
      'tidelight/three': path('systems/hosts/three.ts'),
      'tidelight/node': path('engine/node.ts'),
      tidelight: path('index.ts'),
    },
  },
  test: {
    include: ['tests/**/*.test.ts'],
    globalSetup: 'tests/support/adapter.ts',
    // One process and one device: a software adapter uses every core, and compiles each shader only once.
    fileParallelism: false,
    isolate: false,
    testTimeout: 600_000,
    hookTimeout: 900_000,
  },
});
