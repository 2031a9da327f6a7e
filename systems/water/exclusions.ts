import { vec3 } from 'gl-matrix';
import type { Uniform } from '../../engine/gpu/scope.ts';
import { DryBoxes, MOST_BOXES } from '../../shaders/generated/water/exclusion.ts';
import type { Frame, ViewScope } from '../contracts/frame.ts';
import { sphereInView } from '../contracts/frustum.ts';
import { blanks } from '../contracts/neutral.ts';
import type { Exclusions } from '../contracts/outputs.ts';
import type { ExclusionSnapshot } from '../contracts/scene.ts';

const create = (view: ViewScope): Uniform<DryBoxes> => view.uniform(DryBoxes);

/** Hands the GPU those of the dry boxes in view that look largest. */
export function waterExclusions(frame: Frame, exclusions: readonly ExclusionSnapshot[]): Exclusions {
  const inView = sphereInView(frame.camera);
  const boxes = exclusions
    .map((box) => ({
      ...box,
      centre: vec3.subtract([0, 0, 0], box.centre, frame.camera.position),
      radius: vec3.length(box.halfSize),
    }))
    .filter(({ centre, radius }) => inView(centre[0], centre[1], centre[2], radius))
    .sort((a, b) => vec3.length(a.centre) / a.radius - vec3.length(b.centre) / b.radius)
    .slice(0, MOST_BOXES)
    .map(({ centre, rotation, halfSize }) => {
      const [x, y, z] = halfSize.map((half, axis) => {
        const row = vec3.transformQuat(
          [0, 0, 0],
          [0, 1, 2].map((i) => Number(i === axis) / half),
          rotation,
        );
        return [row[0], row[1], row[2], -vec3.dot(row, centre)];
      });
      return { x, y, z };
    });
  if (boxes.length === 0) return { kind: 'exclusions', boxes: frame.device.keep(blanks).buffer, empty: true };
  const data = frame.view.keep(create);
  data.write({ boxes, count: boxes.length });
  return { kind: 'exclusions', boxes: data.buffer, empty: false };
}
