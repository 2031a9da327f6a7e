/** Keeps the meshes on the GPU, grouped by how they are drawn, each with its pose in the last frame. */
import { List } from '../../engine/gpu/list.ts';
import type { Scope } from '../../engine/gpu/scope.ts';
import { CELL_SIZE, Instance } from '../../shaders/generated/geometry/instance.ts';
import { MeshRow, type Table } from '../contracts/scene.ts';

export interface Batch {
  readonly geometry: number;
  readonly mirrored: boolean;
  first: number;
  count: number;
}

export class Instances {
  readonly list: List<Instance>;
  /** Runs of the list that are drawn alike. */
  batches: Batch[] = [];
  private revision = -1;
  private moving = false;
  private previous = new Float64Array(0);

  constructor(scope: Scope) {
    this.list = new List(scope, Instance);
  }

  /** Uploads nothing while no mesh has changed, and none is still marked as moving. */
  update({ rows, count, revision }: Table): void {
    if (revision === this.revision && !this.moving) return;
    this.moving = revision !== this.revision;
    this.revision = revision;
    const end = count * MeshRow.length;
    const batches = new Map<number, Batch>();
    const batchOf = (row: number): Batch => {
      const geometry = rows[row + MeshRow.geometry];
      const mirrored = rows[row + MeshRow.scale] * rows[row + MeshRow.scale + 1] * rows[row + MeshRow.scale + 2] < 0;
      const key = 2 * geometry + Number(mirrored);
      if (!batches.has(key)) batches.set(key, { geometry, mirrored, first: 0, count: 0 });
      return batches.get(key)!;
    };
    for (let row = 0; row < end; row += MeshRow.length) batchOf(row).count++;
    this.batches = [...batches.values()];
    let first = 0;
    for (const batch of this.batches) [batch.first, first, batch.count] = [first, first + batch.count, 0];

    const vector = (): number[] => [0.5, 0, 0, 0];
    const item = {
      cell: vector(),
      offset: vector(),
      rotation: vector(),
      scale: vector(),
      color: vector(),
      roughness: 0,
      metallic: 0,
      emission: 0,
      previous_rotation: vector(),
      previous_scale: vector(),
      moved: vector(),
    };
    this.list.resize(count);
    for (let row = 0; row < end; row += MeshRow.length) {
      // A mesh that is new to its row has no past, and counts as still.
      const past = this.previous[row + MeshRow.entity] === rows[row + MeshRow.entity] ? this.previous : rows;
      for (let axis = 0; axis < 3; axis++) {
        const position = rows[row + MeshRow.position + axis];
        item.cell[axis] = Math.round(position / CELL_SIZE);
        item.offset[axis] = position - item.cell[axis] * CELL_SIZE;
        item.moved[axis] = position - past[row + MeshRow.position + axis];
        item.scale[axis] = rows[row + MeshRow.scale + axis];
        item.previous_scale[axis] = past[row + MeshRow.scale + axis];
        item.color[axis] = rows[row + MeshRow.color + axis];
      }
      for (let part = 0; part < 4; part++) {
        item.rotation[part] = rows[row + MeshRow.rotation + part];
        item.previous_rotation[part] = past[row + MeshRow.rotation + part];
      }
      const batch = batchOf(row);
      item.roughness = rows[row + MeshRow.roughness];
      item.metallic = rows[row + MeshRow.metallic];
      item.emission = rows[row + MeshRow.emission];
      this.list.set(batch.first + batch.count++, item);
    }
    this.list.upload();
    if (this.previous.length === end) this.previous.set(rows.subarray(0, end));
    else this.previous = rows.slice(0, end);
  }
}
