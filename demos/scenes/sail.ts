/** A small game: sail round an island while the weather turns. */
import { getComponent, setComponent } from 'bitecs';
import { quat, vec3 } from 'gl-matrix';
import { lookAt, Shape, type Env, type WeatherPreset } from 'tidelight';
import { blend, fractal, noise, ramp, ridged } from './noise.ts';
import { JUNGLE } from './scatter.ts';
import { facing, spawn, type DemoScene } from './scene.ts';
import { holding, within } from './steering.ts';
import { addLand } from './terrain.ts';
import { addYacht } from './yacht.ts';

/** Metres from the middle of the island to the buoys, and seconds that each weather lasts. */
const [COURSE, SPELL] = [230, 50];
const WEATHER: readonly WeatherPreset[] = ['fair', 'broken', 'overcast', 'storm', 'broken'];
/** The game moves in steps no longer than this, and follows no more of a jump in time than that. */
const [STEP, LONGEST_JUMP] = [1 / 30, 600];

function addIsland(env: Env): void {
  addLand(env, {
    reach: 420,
    bedReach: 400,
    cells: 320,
    crowding: 1.2,
    gullies: 70,
    grain: [60, 25, 0.8],
    height(x, z) {
      const inland = 125 - Math.hypot(x, z) + 30 * fractal(x / 110 + 2, z / 110, 4);
      return (
        Math.max(0.09 * Math.min(inland, 16), -30) +
        ramp(8, 130, inland) * (48 + 26 * fractal(x / 90, z / 90, 3, ridged))
      );
    },
    color(x, y, z, slope, crest) {
      const patches = fractal(x / 25, z / 25, 4) + 0.3 * noise(x / 2, z / 2);
      const green = blend([0.02, 0.04, 0.012], [0.07, 0.08, 0.03], -0.8, 1.2, 0.6 * crest + patches);
      return blend(
        [0.52, 0.46, 0.35],
        blend(green, [0.13, 0.12, 0.1], 0.9, 1.3, slope + 0.2 * patches),
        1.1,
        1.7,
        y + 0.3 * patches,
      );
    },
    scatters: [
      {
        ...JUNGLE,
        count: 4400,
        height: 5.5,
        spot: (a, b) => [300 * (a - 0.5), 300 * (b - 0.5)],
        density: (x, y, z, slope) => (y > 2 ? 1.1 + 0.4 * noise(x / 40, z / 40) - 0.25 * slope - y / 120 : 0),
      },
    ],
  });
}

/** Returns the function that pushes each buoy back to its mooring. */
function addBuoys(env: Env): () => void {
  const buoys = Array.from({ length: 12 }, (_, i) => {
    const [x, z] = [Math.sin, Math.cos].map((part) => (COURSE - 22) * part((Math.PI * (i + 0.35)) / 6));
    const Buoyant = { hull: Shape.sphere, mass: 250, centreY: -0.4 };
    const Material = { r: 0.85, g: 0.16, b: 0.02, roughness: 0.35 };
    return {
      x,
      z,
      entity: spawn(env, {
        Mesh: { geometry: Shape.sphere },
        Material,
        Buoyant,
        Body: {},
        Transform: { x, z, sx: 1.2, sy: 1.2, sz: 1.2 },
      }),
    };
  });
  const { Body, Transform } = env.components;
  return () => {
    for (const { x, z, entity } of buoys) {
      Body.velocityX[entity] += 0.01 * (x - Transform.x[entity]);
      Body.velocityZ[entity] += 0.01 * (z - Transform.z[entity]);
    }
  };
}

export const sail: DemoScene = {
  about: 'A boat to sail round an island, while the weather turns',
  controls:
    'Sail round the island. A and D, ← → or a drag steer; W or ↑ runs the engine, S or ↓ backs. Left alone, it sails itself.',
  build(env, keys = new Set()) {
    const { world, components } = env;
    const { Body, Transform } = components;
    const camera = spawn(env, { Camera: { fovY: 50 }, Transform: {} });
    spawn(env, { Sun: { elevation: 34, azimuth: 150 } });
    spawn(env, { Wind: { heading: 20 } });
    spawn(env, { Water: { attenuationG: 0.075, attenuationB: 0.05 } });
    env.setWeather(WEATHER[0]);
    addIsland(env);
    const moor = addBuoys(env);
    const { boat, boom, jib } = addYacht(env, { z: COURSE, ...facing(90, 0) });
    Body.velocityX[boat] = 3.5;
    const held = holding(keys);
    let [time, spell, steeredAt, swing, trailing] = [0, 0, -Infinity, 0, Math.PI / 2];

    function crew(seconds: number): void {
      const { x, y, z, qx, qy, qz, qw } = getComponent(world, boat, Transform);
      const aboard = (vector: vec3): vec3 => vec3.transformQuat([0, 0, 0], vector, [-qx, -qy, -qz, qw]);
      const velocity: vec3 = [Body.velocityX[boat], 0, Body.velocityZ[boat]];
      const wind = aboard(vec3.subtract([0, 0, 0], env.wind.sample(x, y + 5, z).velocity, velocity));
      // From dead ahead. The sails trim themselves, and are reefed as the wind rises.
      const angle = Math.atan2(Math.abs(wind[0]), wind[2]);
      const pressure = 0.6 * Math.min(wind[0] ** 2 + wind[2] ** 2, 110) * 60 * ramp(0.3, 0.6, angle);
      const [drive, lean] = [
        pressure * Math.sin(Math.min(angle, 2) - 0.25),
        0.7 * pressure * Math.sign(wind[0]) * Math.cos(angle / 2) ** 2,
      ];

      let helm = held('KeyD', 'ArrowRight') - held('KeyA', 'ArrowLeft');
      let engine = held('KeyW', 'ArrowUp') - held('KeyS', 'ArrowDown');
      if (helm || engine) steeredAt = time;
      const headway = -aboard(velocity)[2];
      if (time - steeredAt > 10) {
        const next = Math.atan2(x, z) + 0.3;
        const [side, , astern] = aboard([COURSE * Math.sin(next) - x, 0, COURSE * Math.cos(next) - z]);
        [helm, engine] = [within(1, 2 * Math.atan2(side, -astern)), ramp(4.5, 3, headway)];
      }
      const torqueY = -helm * (2500 + 900 * headway * Math.abs(headway)) * Math.sign(headway + 0.5);
      setComponent(world, boat, Body, {
        thrustX: lean,
        thrustZ: -drive - 2200 * engine,
        torqueY,
        torqueZ: -4.5 * lean,
      });

      swing += 2 * seconds * (Math.sign(wind[0]) * Math.min(0.42 * angle, 1.3) - swing);
      const belly = Math.sign(swing || 1) * Math.max(ramp(0, 0.2, Math.abs(swing)), 0.05);
      setComponent(world, boom, Transform, { qy: Math.sin(swing / 2), qw: Math.cos(swing / 2), sx: Math.sign(belly) });
      Transform.sx[jib] = 1.6 * belly;
      const [east, , south] = vec3.transformQuat([0, 0, 0], [0, 0, -1], quat.fromValues(qx, qy, qz, qw));
      trailing += 0.8 * seconds * (east * Math.cos(trailing) + south * Math.sin(trailing));
    }

    return (seconds) => {
      const elapsed = Math.min(seconds - time, LONGEST_JUMP);
      for (let steps = Math.ceil(elapsed / STEP), i = 0; i < steps; i++) {
        crew(elapsed / steps);
        moor();
        env.step(elapsed / steps);
        time += elapsed / steps;
        if (time < (spell + 1) * SPELL) continue;
        env.update(time);
        env.setWeather(WEATHER[++spell % WEATHER.length], { over: 0.8 * SPELL });
      }
      time = seconds;
      const [x, y, z] = [Transform.x[boat], Transform.y[boat], Transform.z[boat]];
      const eye = { x: x - 19 * Math.sin(trailing - 0.5), y: 6 + 0.6 * y, z: z + 19 * Math.cos(trailing - 0.5) };
      eye.y = Math.max(eye.y, (env.water.sample(eye.x, eye.z)?.height ?? 0) + 2);
      setComponent(world, camera, Transform, eye);
      lookAt(env, camera, [x, 3.4 + 0.6 * y, z]);
    };
  },
};
