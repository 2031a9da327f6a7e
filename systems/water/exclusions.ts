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
    .map(({ centre, axes }) => ({
      axes: axes as vec3[],
      centre: vec3.subtract([0, 0, 0], centre as vec3, frame.camera.position),
      radius: Math.hypot(...axes.flatMap((axis) => Array.from(axis))),
    }))
    .filter(({ centre, radius }) => radius > 0 && inView(centre[0], centre[1], centre[2], radius))
    .sort((a, b) => vec3.length(a.centre) / a.radius - vec3.length(b.centre) / b.radius)
    .slice(0, MOST_BOXES)
    .flatMap(({ centre, axes }) => {
      // The rows of the inverse of the axes' matrix. A flat box has none.
      const [x, y, z] = axes.map((axis, i) => {
        const row = vec3.cross([0, 0, 0], axes[(i + 1) % 3], axes[(i + 2) % 3]);
        vec3.scale(row, row, 1 / vec3.dot(row, axis));
        return [row[0], row[1], row[2], -vec3.dot(row, centre)];
      });
      return [x, y, z].flat().every((value) => Math.abs(value) < 1e20) ? [{ x, y, z }] : [];
    });
  if (boxes.length === 0) return { kind: 'exclusions', boxes: frame.device.keep(blanks).buffer, empty: true };
  const data = frame.view.keep(create);
  data.write({ boxes, count: boxes.length });
  return { kind: 'exclusions', boxes: data.buffer, empty: false };
}
