import { query } from 'bitecs';
import { vec3 } from 'gl-matrix';
import { worldPose, worldToScreen } from 'tidelight';
import { expect, test } from 'vitest';
import { sceneNamed } from '../../demos/scenes/index.ts';
import { openScene } from '../../demos/scenes/scene.ts';

test('the aeroplane flies itself through every ring, in view, and then obeys the keys', () => {
  const keys = new Set<string>();
  const errors = [];
  const open = openScene(sceneNamed('fly'), { onError: (error) => errors.push(error) }, keys);
  const { env } = open;
  const { Camera, Material, Mesh, Parent, Transform } = env.components;
  const [camera] = query(env.world, [Camera]);
  const [body, propeller] = new Set(Array.from(query(env.world, [Parent]), (part) => Parent.entity[part]));
  const at = (entity) => worldPose(env, entity).position;
  const rings = Array.from(query(env.world, [Mesh, Material])).filter((entity) => Material.glowR[entity] > 0);
  const ahead = new Set(rings);
  let time = 0;
  while (ahead.size > 0 && time < 300) {
    open.advance((time += 0.25));
    for (const ring of ahead) if (vec3.distance(at(ring), at(body)) < 31) ahead.delete(ring);
    expect(Math.abs(worldToScreen(env, camera, at(body), { width: 1, height: 1 }).y - 0.5)).toBeLessThan(0.4);
  }
  expect([rings.length, ahead.size, errors]).toEqual([7, 0, []]);

  const [start, turn] = [worldPose(env, body), Transform.qz[propeller]];
  keys.add('KeyD').add('ArrowDown');
  open.advance(time + 4);
  const way = vec3.subtract([], at(body), start.position);
  const [right, forward] = [
    [1, 0, 0],
    [0, 0, -1],
  ].map((axis) => vec3.transformQuat([], axis, start.rotation));
  expect([vec3.dot(way, right) > 30, vec3.dot(way, forward) > 100, way[1] > 40]).toEqual([true, true, true]);
  expect(Transform.qz[propeller]).not.toBe(turn);
});

test('the harbour has 1,000 lamps', () => {
  expect(openScene(sceneNamed('harbour')).env.scene.lamps.count).toBe(1000);
});
