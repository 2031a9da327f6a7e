// Prints the bytes that one batch of queries allocates, once the code is warm.
import { GCProfiler } from 'node:v8';
import { addEntity, createWorld, set } from 'bitecs';
import { install } from '../../../dist/index.js';

const env = install(createWorld());
const { Seabed, Transform, Water, Wind } = env.components;
addEntity(env.world, Water, Wind);
addEntity(env.world, set(Seabed, { width: 1000, length: 1000 }), set(Transform, { y: -3 }));
env.update(0);
const points = Float64Array.from({ length: 100_000 }, (_, i) => 900 * Math.sin(i));
const into = { heights: new Float32Array(50_000), normals: new Float32Array(150_000) };

function bytes() {
  const profiler = new GCProfiler();
  profiler.start();
  const before = process.memoryUsage().heapUsed;
  env.water.sampleMany(points, into);
  const grown = process.memoryUsage().heapUsed - before;
  return profiler.stop().statistics.length > 0 ? Infinity : grown;
}
process.stdout.write(String(Math.min(...Array.from({ length: 8 }, bytes))));
