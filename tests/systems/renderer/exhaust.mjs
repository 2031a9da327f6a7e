// Caps its own address space, in which a software adapter keeps its textures, and asks for a picture that cannot fit.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { addEntity, createWorld, set } from 'bitecs';
import { createRenderer, install } from '../../../dist/index.js';
import { requestDevice } from '../../../dist/node.js';

const [kinds, device] = [[], await requestDevice()];
const env = install(createWorld(), { onError: ({ kind }) => kinds.push(kind) });
const { Camera, Mesh, Sun, Transform, Water } = env.components;
addEntity(env.world, Camera, set(Transform, { y: 5 }));
addEntity(env.world, Sun, Water);
addEntity(env.world, Mesh, set(Transform, { y: 5, z: -4 }));
env.update(0);
const renderer = await createRenderer(env, { device, width: 0, height: 0, quality: 'low' });
const draw = (side) => {
  renderer.resize(side, side);
  renderer.render();
  return renderer.read('color').then(
    ({ data }) => [...data],
    ({ name, kind }) => ({ name, kind }),
  );
};

const before = await draw(8);
const used = 1024 * /VmSize:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))[1];
execFileSync('prlimit', [`--pid=${process.pid}`, `--as=${used + 400 * 2 ** 20}`]);
const failed = await draw(8192);
console.log(JSON.stringify({ before, failed, after: await draw(8), kinds }));
device.destroy();
