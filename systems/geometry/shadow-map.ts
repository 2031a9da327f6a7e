/** One layer or tile of the shadow maps, which knows whether the meshes in it have changed since it was drawn. */
import type { RasterState } from '../../engine/gpu/pipelines.ts';
import type { Uniform } from '../../engine/gpu/scope.ts';
import { shader } from '../../shaders/generated/geometry/shadow.ts';
import { ShadowView } from '../../shaders/generated/lighting/mesh_shadow.ts';
import type { Frame, MapScope } from '../contracts/frame.ts';
import type { Meshes } from '../contracts/outputs.ts';
import { Selection } from './selection.ts';

const STATE: RasterState = { shader, targets: [] };

export class ShadowMap {
  /** That of the meshes, when they were last looked at. */
  revision = -1;
  private readonly selection: Selection;
  private readonly light: Uniform<ShadowView>;

  constructor(scope: MapScope) {
    this.selection = new Selection(scope, (kind) => kind.casts);
    this.light = scope.uniform(ShadowView);
  }

  /** Picks the meshes to draw, and says whether any of them has come, gone or changed. */
  aim(frame: Frame, meshes: Meshes, view: ShadowView, reach?: number): boolean {
    const changed = this.selection.choose(frame, meshes, view, reach) || this.selection.newest > this.revision;
    this.revision = meshes.table.revision;
    return changed;
  }

  draw(frame: Frame, pass: GPURenderPassEncoder, meshes: Meshes, view: ShadowView): void {
    this.light.write(view);
    frame.commands.bind(pass, shader, { light: this.light.buffer });
    this.selection.draw(frame, pass, meshes, STATE);
  }
}

/** A unit vector at right angles to a light's direction, and level. `lamp_shadow` in the shaders has the same. */
export function across([x, , z]: Iterable<number>): [number, number, number] {
  const length = Math.hypot(x, z);
  return length < 1e-4 ? [1, 0, 0] : [z / length, 0, -x / length];
}
