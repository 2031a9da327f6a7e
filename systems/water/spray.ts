/** Throws spray where a hull or a splash strikes the water hard, and draws it over the picture. */
import { List } from '../../engine/gpu/list.ts';
import type { RasterState } from '../../engine/gpu/pipelines.ts';
import type { Scope } from '../../engine/gpu/scope.ts';
import { GRAVITY } from '../../engine/physics/constants.ts';
import { random } from '../../engine/physics/maths.ts';
import { Burst, DROPS, shader } from '../../shaders/generated/water/spray.ts';
import type { Frame } from '../contracts/frame.ts';
import type { Daylight, Immersion, Radiance, Stir, Wakes } from '../contracts/outputs.ts';
import { BLENDED, blendResources, type Surroundings } from '../contracts/veil.ts';

// Drops are too small and quick for antialiasing to follow, so they leave its alpha alone.
const STATE: RasterState = {
  ...BLENDED,
  shader,
  blend: { ...BLENDED.blend!, alpha: { ...BLENDED.blend!.alpha, dstFactor: 'one' } },
};
const MOST_BURSTS = 256;
/** Bursts a second from a hull that keeps throwing spray, and in one splash. */
const [HULL_RATE, SPLASH_BURSTS] = [22, 6];
/** m/s. */
const [LEAST_THROW, MOST_THROW] = [1.1, 14];

/** Its position is in the world, and its age counts from `born`. */
type Thrown = Burst & { readonly born: number };

function create(scope: Scope): { thrown: Thrown[]; serial: number; list: List<Burst> } {
  return { thrown: [], serial: 0, list: new List(scope, Burst) };
}

function burstsOf({ camera, time, elapsed }: Frame, stir: Stir, seed: number): Thrown[] {
  const { centre, height, velocity, plunge, radii, volumes, foam, leads } = stir;
  const headway = Math.hypot(...velocity);
  const speed = Math.min(0.75 * Math.max(plunge, 0) + (leads ? 0.4 * headway : 0), MOST_THROW);
  if (speed < LEAST_THROW || foam === 0) return [];
  const sudden = volumes[0] === 0 || volumes[1] === 0;
  const count = sudden ? SPLASH_BURSTS : Number(random(seed, 0) < HULL_RATE * elapsed);
  const ahead = headway > 0 ? radii[0] / headway : 0;
  const position = [
    camera.position[0] + centre[0] + ahead * velocity[0],
    height,
    camera.position[2] + centre[1] + ahead * velocity[1],
  ];
  const carried = velocity.map((part) => 0.45 * part);
  return Array.from({ length: count }, (_, i) => ({
    position,
    carried,
    speed,
    radius: 1.2 * radii[1],
    age: 0,
    born: time,
    seed: seed + i,
  }));
}

export function spray(
  frame: Frame,
  inputs: Surroundings & { wakes: Wakes; immersion: Immersion; light: Daylight; onto: Radiance },
): Radiance {
  const { time, camera, commands } = frame;
  const state = frame.lasting.keep(create);
  const added = inputs.wakes.stirs.flatMap((stir) =>
    burstsOf(frame, stir, (state.serial = (state.serial + SPLASH_BURSTS) | 0)),
  );
  const thrown = (state.thrown = [...state.thrown, ...added]
    .filter(({ born, speed }) => time >= born && time - born < (2 * speed + 1) / GRAVITY)
    .slice(-MOST_BURSTS));
  if (thrown.length === 0) return inputs.onto;
  const { list } = state;
  list.resize(thrown.length);
  thrown.forEach((burst, i) => {
    const position = camera.position.map((eye, axis) => burst.position[axis] - eye);
    list.set(i, { ...burst, position, age: time - burst.born });
  });
  list.upload();
  commands.render('spray', { colors: [inputs.onto.image.view], keep: true }, (pass) => {
    pass.setPipeline(frame.device.raster(STATE));
    commands.bind(pass, shader, { bursts: list.buffer, ...blendResources(inputs) }, inputs.light.group);
    pass.draw(3 * DROPS, thrown.length);
  });
  return inputs.onto;
}
