import { addComponent, createWorld, entityExists, hasComponent, removeComponent, removeEntity } from 'bitecs';
import fc from 'fast-check';
import { mat4, quat, vec3 } from 'gl-matrix';
import { install, lookAt, removeTree, screenToRay, worldPose, worldToScreen } from 'tidelight';
import { expect, test } from 'vitest';
import { MeshRow } from '../../../systems/contracts/meshes.ts';
import { LAMP_ROW, LampLook, LampPlace } from '../../../systems/contracts/scene.ts';
import { gaps, most, range } from '../../support/numbers.ts';
import { camera, facing, spawn, worldOf } from '../../support/world.ts';

/** The axes and centre of each mesh that is drawn, by entity. */
function drawn(env) {
  env.update(0);
  const { count, batches, spheres, rows } = env.scene.meshes;
  const entry = (i) => [
    new Int32Array(rows.buffer)[MeshRow.length * i + MeshRow.entity],
    [
      ...['x', 'y', 'z'].flatMap((axis) => range(3, (c) => rows[MeshRow.length * i + MeshRow[axis] + c])),
      ...spheres.subarray(4 * i, 4 * i + 3),
    ],
  ];
  return new Map(
    range(count)
      .filter((i) => batches[i] >= 0)
      .map(entry),
  );
}

test('through any run of moves, adoptions, hidings and removals, each mesh stands where its matrices put it', () => {
  const number = (size) => fc.integer({ min: -10 * size, max: 10 * size }).map((value) => value / 10);
  const pose = fc.record({
    x: number(9),
    y: number(9),
    z: number(9),
    sx: number(2),
    sy: number(2),
    sz: number(2),
    qx: number(1),
    qy: number(1),
  });
  const step = fc.tuple(
    fc.constantFrom('add', 'add', 'move', 'adopt', 'hide', 'remove'),
    fc.nat(),
    fc.nat(),
    pose,
    fc.boolean(),
  );
  const holds = (steps) => {
    const env = install(createWorld());
    const { Hidden, Transform, Parent } = env.components;
    let nodes = [];
    const matrixOf = ({ values: v, parent }) => {
      const own = mat4.fromRotationTranslationScale(
        [],
        quat.normalize([], [v.qx, v.qy, 0, 1]),
        [v.x, v.y, v.z],
        [v.sx, v.sy, v.sz],
      );
      return parent ? mat4.multiply(own, matrixOf(parent), own) : own;
    };
    const under = (node, test) => node !== undefined && (test(node) || under(node.parent, test));
    for (const [action, i, j, values, checked] of steps) {
      const [node, other] = [nodes[i % nodes.length], nodes[j % (nodes.length + 1)]];
      const slot = node?.id;
      if (action === 'add' || !node)
        nodes.push({
          values,
          parent: other,
          id: spawn(env, { Mesh: {}, Transform: values, Parent: { entity: other?.id ?? 0 } }),
        });
      else if (action === 'move') for (const key in (node.values = values)) Transform[key][slot] = values[key];
      else if (action === 'hide') {
        node.hidden = !node.hidden;
        (node.hidden ? addComponent : removeComponent)(env.world, node.id, Hidden);
      } else if (action === 'adopt' && !under(other, (link) => link === node))
        Parent.entity[slot] = (node.parent = other)?.id ?? 0;
      else if (action === 'remove') {
        removeTree(env, node.id);
        nodes = nodes.filter((each) => !under(each, (link) => link === node));
      }
      if (!checked) continue;
      const found = drawn(env);
      const shown = nodes.filter((each) => !under(each, (link) => link.hidden));
      expect(new Set(found.keys())).toEqual(new Set(shown.map(({ id }) => id)));
      for (const each of shown) {
        const expected = matrixOf(each).filter((_, at) => at % 4 < 3);
        expect(most(gaps(found.get(each.id), expected))).toBeLessThan(1e-4);
        expect(most(gaps(worldPose(env, each.id).position, expected.slice(9)))).toBeLessThan(1e-9);
      }
    }
  };
  fc.assert(fc.property(fc.array(step, { minLength: 30, maxLength: 40 }), holds), { seed: 6, numRuns: 60 });
});

test('lamps and cameras follow their parents, and a hidden lamp is out', () => {
  const { env, ids, Hidden } = worldOf({ Transform: { x: 10, sz: 2, ...facing(90, 0) } });
  const eye = spawn(env, {
    Camera: {},
    SpotLight: {},
    Parent: { entity: ids[0] },
    Transform: { z: -1, ...facing(90, 0) },
  });
  env.update(0);
  const { position, rotation } = env.scene.cameras.get(eye);
  expect(most(gaps([...position, ...vec3.transformQuat([], [0, 0, -1], rotation)], [12, 0, 0, 0, 0, 1]))).toBeLessThan(
    1e-9,
  );
  const { places, looks } = env.scene.lamps;
  expect(
    most(gaps([...places.slice(0, 3), ...vec3.normalize([], looks.slice(4, 7))], [12, 0, 0, 0, 0, 1])),
  ).toBeLessThan(1e-9);
  addComponent(env.world, ids[0], Hidden);
  env.update(0);
  expect([env.scene.lamps.count, env.scene.cameras.get(eye).entity]).toEqual([0, eye]);
});

test('through any run of moves, dimmings, faults and removals, the table holds each good lamp as it now is', () => {
  const holds = (steps) => {
    const lamp = (i) => ({ [i % 3 ? 'PointLight' : 'SpotLight']: { range: 1 + i }, Transform: { x: i } });
    const { env, ids, Hidden, PointLight, SpotLight, Transform } = worldOf(...range(20, lamp));
    for (const [what, i, value] of steps) {
      const [entity, own] = [ids[i], i % 3 ? PointLight : SpotLight];
      [
        () => (Transform.x[entity] = value),
        () => (Transform.qy[entity] = value / 9),
        () => (own.intensity[entity] = value),
        () => (own.range[entity] = value),
        () => (value > 0 ? addComponent : removeComponent)(env.world, entity, Hidden),
        () => (removeEntity(env.world, entity), (ids[i] = spawn(env, lamp(i)))),
      ][what]();
      env.update(0);
      const expected = ids.flatMap((id, n) => {
        const { range: reach, intensity } = n % 3 ? PointLight : SpotLight;
        if (hasComponent(env.world, id, Hidden) || reach[id] <= 0 || intensity[id] < 0) return [];
        return [[Transform.x[id], reach[id], intensity[id], n % 3 ? 0 : -Math.sign(Transform.qy[id])].join()];
      });
      const { places, looks, count } = env.scene.lamps;
      const found = range(count, (row) => {
        const [place, look] = [places, looks].map((rows) => rows.subarray(LAMP_ROW * row));
        return [
          place[LampPlace.position],
          place[LampPlace.range],
          look[LampLook.intensity],
          Math.sign(look[LampLook.axis]),
        ].join();
      });
      expect(found.toSorted((a, b) => a.localeCompare(b))).toEqual(expected.toSorted((a, b) => a.localeCompare(b)));
    }
  };
  const step = fc.tuple(fc.nat(5), fc.nat(7), fc.integer({ min: -2, max: 5 }));
  fc.assert(fc.property(fc.array(step, { minLength: 40, maxLength: 40 }), holds), { seed: 8, numRuns: 25 });
});

test('a loop, a bad parent or a lost one is reported once, and what hangs on it is skipped until it is mended', () => {
  const { env, ids, errors, Parent, Transform } = worldOf(...range(3, () => ({ Mesh: {}, Parent: {}, Transform: {} })));
  const [a, b, c] = ids;
  const state = () => [drawn(env).size, drawn(env).size, errors.splice(0).map(({ component }) => component)];
  [Parent.entity[a], Parent.entity[b]] = [b, a];
  expect(state()).toEqual([1, 1, ['Parent', 'Parent']]);
  Parent.entity[a] = 0;
  expect(state()).toEqual([3, 3, []]);
  Transform.x[a] = NaN;
  expect(state()).toEqual([1, 1, ['Transform']]);
  Transform.x[a] = 0;
  expect(state()).toEqual([3, 3, []]);
  removeEntity(env.world, a);
  expect(state()).toEqual([1, 1, ['Parent']]);
  removeTree(env, b);
  expect([b, c].map((id) => entityExists(env.world, id))).toEqual([false, true]);
});

test("a child does not pass to a stranger that is given its lost parent's id", () => {
  const { env, ids, errors, Parent } = worldOf({ Transform: {} }, { Mesh: {}, Parent: {} });
  Parent.entity[ids[1]] = ids[0];
  env.update(0);
  spawn(env, { Mesh: {}, Parent: { entity: ids[0] } });
  removeEntity(env.world, ids[0]);
  expect(spawn(env, { Transform: { x: 9 } })).toBe(ids[0]);
  expect([drawn(env).size, errors.length]).toEqual([0, 2]);
  Parent.entity[ids[1]] = ids[0];
  expect(drawn(env).size).toBe(1);
  expect(() => lookAt(env, ids[1], ids[0])).toThrow('The target must be an array of 3');
});

test('lookAt puts its target in the middle of the screen, upright, from under a turned parent and straight down', () => {
  const { env, ids } = worldOf({ Transform: { x: 3, ...facing(70, 20) } });
  const eye = spawn(env, { Camera: {}, Parent: { entity: ids[0] } });
  const screen = { width: 200, height: 100 };
  for (const [target, above] of [
    [
      [9, 4, -7],
      [9, 5, -7],
    ],
    [
      [3, -5, 0],
      [3, -5, -1],
    ],
  ]) {
    lookAt(env, eye, target);
    const [middle, top] = [target, above].map((point) => worldToScreen(env, eye, point, screen));
    expect(
      most(gaps([middle.x, middle.y, middle.depth, top.x], [100, 50, vec3.distance(target, [3, 0, 0]), 100])),
    ).toBeLessThan(1e-6);
    expect(top.y).toBeLessThan(45);
  }
});

test('the screen spans the field of view, and a ray leads back to its pixel', () => {
  const { env, ids } = worldOf(camera(2, 90, 0, 90));
  const screen = { width: 200, height: 100 };
  const corner = worldToScreen(env, ids[0], [5, 7, 10], screen);
  expect(most(gaps([corner.x, corner.y], [200, 0]))).toBeLessThan(1e-9);
  expect(worldToScreen(env, ids[0], [-5, 2, 0], screen)).toBeUndefined();
  const { origin, direction } = screenToRay(env, ids[0], 200, 0, screen);
  expect(most(gaps(vec3.scaleAndAdd([], origin, direction, Math.sqrt(150)), [5, 7, 10]))).toBeLessThan(1e-9);
});
