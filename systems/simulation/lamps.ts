/** Keeps the table of lamps in step with the stores. Of a point lamp that has only moved, only the place is rewritten. */
import { grown, LazilyValid } from '../../engine/ecs/watcher.ts';
import { DEGREE } from '../../engine/physics/constants.ts';
import { CELL_SIZE } from '../contracts/meshes.ts';
import { LAMP_ROW, LampLook, LampPlace, type LampTable } from '../contracts/scene.ts';
import { MATRIX, Placed, type Places } from './places.ts';
import type { Stores } from './stores.ts';

export class LampSystem implements LampTable {
  places = new Float32Array(0);
  cells = new Int32Array(0);
  looks = new Float32Array(0);
  casters: number[] = [];
  count = 0;
  revision = 0;
  lookRevision = 0;
  /** For each row, the slot that it was last written from. */
  private slots = new Int32Array(0);
  private tick = 0;
  private readonly kinds: readonly LazilyValid<keyof Stores['PointLight']['defaults']>[];

  constructor(
    private readonly stores: Stores,
    private readonly world: Places,
  ) {
    this.kinds = [stores.PointLight, stores.SpotLight].map((store) => new LazilyValid(store as Stores['PointLight']));
  }

  /** Call it after the places have been refreshed. */
  extract(): LampTable {
    const { world, kinds, tick: since } = this;
    let changed = false;
    let styled = false;
    let count = 0;
    for (const kind of kinds) {
      const restyled = kind.refresh();
      const { store, entities } = kind;
      const spot = kind === kinds[1];
      const slots = (this.slots = grown(this.slots, count + entities.length));
      const places = (this.places = grown(this.places, LAMP_ROW * slots.length));
      this.looks = grown(this.looks, places.length);
      if (this.cells.length < places.length) this.cells = new Int32Array(places.buffer);
      const { cells } = this;
      for (let i = 0; i < entities.length; i++) {
        if (world.find(entities[i]) !== Placed.shown) continue;
        const slot = store.slot(entities[i]);
        const row = count++;
        // One entity may be both kinds of lamp.
        const key = spot ? -slot : slot;
        const fresh = restyled || row >= this.count || slots[row] !== key;
        if (!fresh && world.moved[slot] <= since) continue;
        changed = true;
        slots[row] = key;
        const at = LAMP_ROW * row;
        const m = world.matrices;
        for (let axis = 0; axis < 3; axis++) {
          const position = m[MATRIX * slot + 9 + axis];
          const cell = (position / CELL_SIZE) | 0;
          cells[at + LampPlace.cell + axis] = cell;
          places[at + LampPlace.position + axis] = position - cell * CELL_SIZE;
        }
        if (!fresh && !spot) continue;
        this.style(at, slot, spot);
        styled = true;
      }
    }
    if (changed || count !== this.count) this.revision++;
    if (styled || count !== this.count) this.countCasters(count);
    this.count = count;
    this.tick = world.tick;
    return this;
  }

  private countCasters(count: number): void {
    this.lookRevision++;
    this.casters = [];
    for (let at = 0; at < LAMP_ROW * count; at += LAMP_ROW)
      if (this.places[at + LampPlace.shadow]) this.places[at + LampPlace.shadow] = this.casters.push(at);
  }

  /** Writes all of a row but its position. */
  private style(at: number, slot: number, spot: boolean): void {
    const { places, looks } = this;
    const { PointLight, SpotLight } = this.stores;
    const { r, g, b, intensity, range, shadow } = (spot ? SpotLight : PointLight).component;
    const m = this.world.matrices;
    const back = MATRIX * slot + 6;
    let scale = 0;
    let offset = 1;
    if (spot) {
      const outer = Math.cos(SpotLight.component.outerAngle[slot] * DEGREE);
      // Equal angles make a hard edge, not a division by zero.
      const steepness = 1 / Math.max(Math.cos(SpotLight.component.innerAngle[slot] * DEGREE) - outer, 1e-6);
      scale = -steepness / (Math.sqrt(m[back] ** 2 + m[back + 1] ** 2 + m[back + 2] ** 2) || 1);
      offset = -outer * steepness;
    }
    places[at + LampPlace.range] = range[slot];
    looks[at + LampLook.intensity] = r[slot] * intensity[slot];
    looks[at + LampLook.intensity + 1] = g[slot] * intensity[slot];
    looks[at + LampLook.intensity + 2] = b[slot] * intensity[slot];
    for (let axis = 0; axis < 3; axis++) looks[at + LampLook.axis + axis] = m[back + axis] * scale;
    looks[at + LampLook.offset] = offset;
    places[at + LampPlace.shadow] = shadow[slot];
  }
}
