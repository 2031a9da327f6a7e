/** Extracts the boxes that no water is drawn in. */
import { vec3 } from 'gl-matrix';
import type { ExclusionSnapshot } from '../contracts/scene.ts';
import { MATRIX, Placed, type Places } from './places.ts';
import type { Stores } from './stores.ts';

export function extractExclusions({ WaterExclusion }: Stores, places: Places): ExclusionSnapshot[] {
  return WaterExclusion.valid().flatMap((entity) => {
    if (places.find(entity) !== Placed.shown) return [];
    const { width, height, length, centreX, centreY, centreZ } = WaterExclusion.read(entity);
    const matrix = places.matrices.subarray(MATRIX * WaterExclusion.slot(entity));
    const centre = vec3.transformMat3([0, 0, 0], [centreX, centreY, centreZ], matrix);
    const axes = [width, height, length].map((side, i) => vec3.scale([0, 0, 0], matrix.subarray(3 * i), side / 2));
    return [{ centre: vec3.add(centre, centre, matrix.subarray(9)), axes }];
  });
}
