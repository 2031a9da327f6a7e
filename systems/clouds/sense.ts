import { BufferUsage } from '../../engine/gpu/flags.ts';
import { List } from '../../engine/gpu/list.ts';
import { SensePoint, shader } from '../../shaders/generated/clouds/sense.ts';
import type { Frame, ViewScope } from '../contracts/frame.ts';
import { blanks } from '../contracts/neutral.ts';
import type { CloudField, SkyReadings } from '../contracts/outputs.ts';
import type { ProbeSnapshot } from '../contracts/scene.ts';

function create(view: ViewScope): { points: List<SensePoint>; readings: List<SensePoint> } {
  // A reading is the same size as a point.
  return { points: new List(view, SensePoint), readings: new List(view, SensePoint, BufferUsage.copySrc) };
}

/** Measures cloud, sun and rain at each `SkyProbe`. The renderer reads the results back. */
export function senseSky(
  frame: Frame,
  { weather, probes }: { weather: CloudField; probes: readonly ProbeSnapshot[] },
): SkyReadings {
  if (probes.length === 0) return { kind: 'sky readings', probes, buffer: frame.device.keep(blanks).buffer };
  const { points, readings } = frame.view.keep(create);
  const [eyeX, , eyeZ] = frame.camera.position;
  points.resize(probes.length);
  readings.resize(probes.length);
  probes.forEach(({ position }, i) => points.set(i, { point: [position[0] - eyeX, position[2] - eyeZ, position[1]] }));
  points.upload();
  frame.commands.dispatch(
    'sky probes',
    shader,
    [probes.length, 1],
    { points: points.buffer, readings: readings.buffer },
    weather.group,
  );
  return { kind: 'sky readings', probes, buffer: readings.buffer };
}
