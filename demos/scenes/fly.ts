/** A small game: fly an aeroplane through a round of rings, over mountains and coast. */
import { setComponent } from 'bitecs';
import { quat, vec3 } from 'gl-matrix';
import { lookAt, screenToRay, Shape, worldToScreen, type Env } from 'tidelight';
import { addAeroplane } from './aeroplane.ts';
import { loft } from './loft.ts';
import { blend, fractal, noise, ramp, ridged } from './noise.ts';
import { spawn, type DemoScene } from './scene.ts';
import { holding, within } from './steering.ts';
import { addLand } from './terrain.ts';

type Point = [number, number, number];

const REACH = 9000;
const RING_RADIUS = 30;
const COURSE = [
  [2000, 900],
  [1500, -900],
  [-300, -1900],
  [-900, -200],
  [-300, 1900],
  [600, 3700],
  [2200, 3700],
];
const START = { x: 2200, y: 620, z: 3000, heading: -0.1, pitch: 0, bank: 0, speed: 65 };
/** The flight moves in steps no longer than this, and follows no more of a jump in time than that. */
const [STEP, LONGEST_JUMP] = [1 / 60, 600];
/** The middle of any picture that is wider than it is high. */
const SQUARE = { width: 1, height: 1 };

function addCoast(env: Env): (x: number, z: number) => number {
  return addLand(env, {
    reach: REACH,
    bedReach: 6000,
    cells: 768,
    crowding: 1.8,
    gullies: 1100,
    grain: [900, 520, 2],
    height(x, z) {
      const inland =
        6000 - Math.hypot(1.25 * (x + 3000), 0.92 * (z + 1400)) + 1000 * fractal(x / 2600 + 3, z / 2600, 7);
      const mountains = ramp(0, 4200, inland) ** 1.15 * (1150 + 800 * fractal(x / 3300, z / 3300 + 9, 3, ridged));
      const sea = Math.max(0.03 * Math.min(inland, 150), -70);
      return Math.min(sea + mountains, 0.3 * (REACH - Math.max(Math.abs(x), Math.abs(z))) - 70);
    },
    color(x, y, z, slope, crest) {
      const patches = fractal(x / 420, z / 420, 5) + 0.35 * noise(x / 19, z / 19);
      const meadow = blend([0.065, 0.09, 0.028], [0.14, 0.125, 0.06], -0.6, 1.2, 0.5 * crest + y / 900 - 0.4 * patches);
      const green = blend(meadow, [0.014, 0.028, 0.013], 0.05, 0.25, 0.6 * patches - 0.45 * crest + 0.5 - y / 900);
      const rock = blend([0.09, 0.085, 0.08], [0.22, 0.2, 0.175], -1, 1, noise(y / 14, x / 500) + 0.4 * crest);
      const land = blend(green, rock, 1.15, 1.45, slope + y / 2000 + 0.15 * patches);
      const snow = blend(land, [0.6, 0.6, 0.6], 1130, 1170, y + 60 * patches - 170 * slope - 130 * crest);
      return blend([0.45, 0.39, 0.28], snow, 1.5, 3, y + patches);
    },
  });
}

function place(env: Env, entity: number, [x, y, z]: Iterable<number>): void {
  setComponent(env.world, entity, env.components.Transform, { x, y, z });
}

function addRings(env: Env, points: readonly Point[]): void {
  const geometry = env.addGeometry(
    loft(48, 8, (along, angle) => {
      const [radius, turn] = [RING_RADIUS + 1.2 * Math.cos(angle), 2 * Math.PI * along];
      return [radius * Math.cos(turn), radius * Math.sin(turn), -1.2 * Math.sin(angle)];
    }),
  );
  points.forEach(([x, y, z], i) => {
    const ring = spawn(env, {
      Mesh: { geometry },
      Material: { r: 0.9, g: 0.25, b: 0.02, glowR: 0.5, glowG: 0.12 },
      Transform: { x, y, z },
    });
    lookAt(env, ring, points.at(i - 1)!);
  });
}

export const fly: DemoScene = {
  about: 'An aeroplane to fly through rings, over mountains and coast',
  controls:
    'Fly through the rings. A and D or ← → bank, W and S or ↑ ↓ dive and climb, Shift is faster. Left alone, it flies itself.',
  build(env, keys = new Set()) {
    const camera = spawn(env, { Camera: { near: 0.5 }, Transform: {} });
    spawn(env, { Sun: { elevation: 30, azimuth: 225 } });
    spawn(env, { Wind: { speed: 6, heading: 290 } });
    spawn(env, { CloudLayer: { coverage: 0.27, base: 1500 } });
    spawn(env, { Water: {} });
    const heightAt = addCoast(env);
    const rings = COURSE.map(([x, z]): Point => [x, Math.max(heightAt(x, z) + 260, 600), z]);
    addRings(env, rings);
    const { body, propeller } = addAeroplane(env);
    const marker = spawn(env, {
      Mesh: { geometry: Shape.quad, billboard: 1 },
      Material: { r: 1, g: 0.3, b: 0.02, unlit: 1, opacity: 0.9 },
      Transform: { sx: 0.045, sy: 0.045 },
    });

    const plane = { ...START };
    let [time, next, steeredAt] = [0, 0, -Infinity];
    const held = holding(keys);

    function step(seconds: number): void {
      const [x, y, z] = vec3.subtract([0, 0, 0], rings[next], [plane.x, plane.y, plane.z]);
      let bank = held('KeyD', 'ArrowRight') - held('KeyA', 'ArrowLeft');
      let pitch = 0.5 * (held('KeyS', 'ArrowDown') - held('KeyW', 'ArrowUp'));
      if (bank || pitch) steeredAt = time;
      const [east, south] = [Math.sin(plane.heading), -Math.cos(plane.heading)];
      if (time - steeredAt > 6) {
        bank = within(0.9, 3 * Math.atan2(z * east - x * south, x * east + z * south));
        const clearance = plane.y - heightAt(plane.x + 250 * east, plane.z + 250 * south);
        pitch = within(0.5, Math.max(Math.atan2(y, Math.hypot(x, z)), (80 - clearance) / 100));
      }
      plane.bank += 2 * seconds * (bank - plane.bank);
      plane.pitch += 1.2 * seconds * (pitch - plane.pitch);
      plane.speed +=
        0.4 * seconds * (START.speed * (1 + held('ShiftLeft', 'ShiftRight') - 0.5 * plane.pitch) - plane.speed);
      // A level turn, made twice as tight as a real one.
      plane.heading += (seconds * 2 * 9.81 * Math.tan(plane.bank)) / plane.speed;
      const run = seconds * plane.speed;
      plane.x += run * east * Math.cos(plane.pitch);
      plane.z += run * south * Math.cos(plane.pitch);
      plane.y += run * Math.sin(plane.pitch);
      if (Math.hypot(x, y, z) < RING_RADIUS) next = (next + 1) % rings.length;
      if (plane.y < Math.max(heightAt(plane.x, plane.z), 0) + 1) {
        Object.assign(plane, START);
        next = 0;
      }
    }

    /** Holds the marker over the next ring, or at the side towards it. */
    function pointToRing(): void {
      const [x, y, z] = rings[next];
      const seen = worldToScreen(env, camera, [x, y + 2 * RING_RADIUS, z], SQUARE);
      const side = Math.sign((x - plane.x) * Math.cos(plane.heading) + (z - plane.z) * Math.sin(plane.heading));
      const [across, down] = seen ? [seen.x - 0.5, seen.y - 0.5] : [side, 0];
      const { origin, direction } = screenToRay(
        env,
        camera,
        0.5 + within(0.47, across),
        0.5 + within(0.47, down),
        SQUARE,
      );
      place(env, marker, vec3.scaleAndAdd([0, 0, 0], origin, direction, 3));
    }

    return (seconds) => {
      const elapsed = Math.min(seconds - time, LONGEST_JUMP);
      for (let steps = Math.ceil(elapsed / STEP), i = 0; i < steps; i++) step(elapsed / steps);
      time = seconds;
      const { x, y, z, heading, pitch, bank } = plane;
      const turn = quat.rotateY([0, 0, 0, 1], [0, 0, 0, 1], -heading);
      const [qx, qy, qz, qw] = quat.rotateZ(turn, quat.rotateX(turn, turn, pitch), -bank);
      setComponent(env.world, body, env.components.Transform, { x, y, z, qx, qy, qz, qw });
      setComponent(env.world, propeller, env.components.Transform, {
        qz: Math.sin(23 * seconds),
        qw: Math.cos(23 * seconds),
      });
      // The camera trails the turn, and so shows the aeroplane's side.
      const behind = heading - 0.3 * bank - 0.12;
      place(env, camera, [x - 14 * Math.sin(behind), y + 4 - 8 * pitch, z + 14 * Math.cos(behind)]);
      lookAt(env, camera, [x, y + 2.6, z]);
      pointToRing();
    };
  },
};
