/** Keeps the table of meshes in step with the stores. A row is rewritten only when its mesh has changed. */
import { grown, Watcher } from '../../engine/ecs/watcher.ts';
import { CELL_SIZE, MeshRow, MOST_PAINTS, type MeshKind, type MeshTable } from '../contracts/meshes.ts';
import type { WorldAssets } from './assets.ts';
import { MATRIX, Placed, type Places } from './places.ts';
import type { Stores } from './stores.ts';

const SLOTS = ['color', 'normal', 'finish', 'occlusion', 'glow'] as const;
const PAINT = [MeshRow.r, MeshRow.g, MeshRow.b, MeshRow.roughness, MeshRow.metallic];

export class MeshSystem implements MeshTable {
  count = 0;
  revision = 0;
  readonly kinds: (MeshKind | undefined)[] = [];
  readonly paints: number[] = [];
  rows = new Float32Array(0);
  batches = new Int32Array(0);
  spheres = new Float64Array(0);
  revisions = new Int32Array(0);
  private words = new Int32Array(0);
  /** For each row: its entity, and the index of its kind, or −1 if its look is faulty. */
  private entities = new Int32Array(0);
  private looks = new Int32Array(0);
  private tick = 0;
  private readonly known = new Map<string | number, { index: number; ids: readonly number[] }>();
  private readonly knownPaints = new Map<number, number>();
  private readonly watcher: Watcher;
  /** The columns that go into a row as they are. */
  private readonly copied: readonly { values: number[]; word: number; mapped: boolean }[];

  constructor(
    private readonly stores: Stores,
    private readonly assets: WorldAssets,
    private readonly places: Places,
  ) {
    this.watcher = new Watcher([stores.Mesh, stores.Material, stores.Textures]);
    this.copied = [stores.Material, stores.Textures].flatMap(({ component }, i) =>
      Object.entries(component).flatMap(([name, values]) =>
        name in MeshRow ? [{ values, word: MeshRow[name as 'r'], mapped: i > 0 }] : [],
      ),
    );
  }

  /** Call it after the places have been refreshed. */
  extract(): MeshTable {
    const {
      stores: { Mesh },
      places,
      watcher,
      tick: since,
    } = this;
    const meshes = Mesh.entities().length > Mesh.schema.limit! ? Mesh.valid() : Mesh.entities();
    const count = meshes.length;
    const revision = this.revision + 1;
    this.tick = places.tick;
    watcher.scan();
    watcher.suspects.clear();
    const lost = this.forgetLostKinds();
    if (count > this.looks.length) {
      for (const name of ['batches', 'revisions', 'entities', 'looks'] as const) this[name] = grown(this[name], count);
      this.spheres = grown(this.spheres, 4 * this.looks.length);
      this.rows = grown(this.rows, MeshRow.length * this.looks.length);
      this.words = new Int32Array(this.rows.buffer);
    }
    const { entities, looks, batches } = this;
    const { news } = watcher;
    for (let row = 0; row < count; row++) {
      const entity = meshes[row];
      const slot = Mesh.slot(entity);
      const fresh = row >= this.count || entities[row] !== (entity | 0);
      const restyled = fresh || news[slot] > 0 || looks[row] < 0 || lost?.has(looks[row]);
      const state = places.find(entity);
      if (!restyled && places.moved[slot] <= since) continue;
      entities[row] = entity;
      if (restyled) {
        news[slot] = 0;
        looks[row] = this.style(row, entity);
      }
      if (state === Placed.shown && looks[row] >= 0) this.place(row, slot);
      else if (batches[row] < 0) continue;
      else batches[row] = -1;
      this.revision = this.revisions[row] = revision;
    }
    if (count !== this.count) this.revision = revision;
    this.count = count;
    return this;
  }

  /** Drops the kinds whose geometry or textures have been removed or replaced, and returns their indices. */
  private forgetLostKinds(): Set<number> | undefined {
    const { geometry, texture } = this.assets;
    let lost: Set<number> | undefined;
    for (const [key, { index, ids }] of this.known) {
      if (this.kinds[index]!.geometry === geometry.all.get(ids[0]) && ids.every((id, i) => !i || texture.all.has(id)))
        continue;
      this.known.delete(key);
      this.kinds[index] = undefined;
      (lost ??= new Set()).add(index);
    }
    return lost;
  }

  /** Writes a row's material, and returns the index of its kind. */
  private style(row: number, entity: number): number {
    const { Mesh, Material, Textures } = this.stores;
    const own = Mesh.slot(entity);
    const [paint, maps] = [Material.slotOrDefault(entity), Textures.slotOrDefault(entity)];
    if (!Mesh.check(entity) || (paint && !Material.check(entity)) || (maps && !Textures.check(entity))) return -1;
    const at = MeshRow.length * row;
    for (const { values, word, mapped } of this.copied) this.rows[at + word] = values[mapped ? maps : paint];
    this.words[at + MeshRow.entity] = entity;
    if (this.knownPaints.size <= MOST_PAINTS) this.words[at + MeshRow.paint] = this.paintOf(at);
    const [mesh, material] = [Mesh.component, Material.component];
    const geometry = this.assets.geometry.all.get(mesh.geometry[own])!;
    const masked = material.alphaCutoff[paint] > 0;
    const blended = material.blend[paint] === 1 || (material.opacity[paint] < 1 && !masked);
    const billboard = mesh.billboard[own] === 1;
    const unlit = material.unlit[paint] === 1;
    const twoSided = material.twoSided[paint] === 1;
    const glows =
      unlit || material.emission[paint] + material.glowR[paint] + material.glowG[paint] + material.glowB[paint] > 0;
    const casts = mesh.shadow[own] === 1 && !blended && !billboard && geometry.corners === 3;
    const idsOf = (): number[] => [mesh.geometry[own], ...SLOTS.map((name) => Textures.component[name][maps])];
    const bits = [blended, masked, twoSided, billboard, unlit, glows, casts].reduce(
      (sum, trait) => 2 * sum + (trait ? 1 : 0),
      0,
    );
    const key = maps ? `${idsOf().join()},${bits}` : 128 * mesh.geometry[own] + bits;
    if (!this.known.has(key)) {
      const ids = idsOf();
      const hole = this.kinds.length > this.known.size ? this.kinds.indexOf(undefined) : this.kinds.length;
      const textures = ids.slice(1).map((id) => this.assets.texture.all.get(id)!);
      this.kinds[hole] = { geometry, textures, blended, masked, twoSided, billboard, unlit, glows, casts };
      this.known.set(key, { index: hole, ids });
    }
    return this.known.get(key)!.index;
  }

  /** The number of a row's paint. Paints that are too close for the G-buffer to tell apart count as one. */
  private paintOf(at: number): number {
    const { knownPaints } = this;
    const values = PAINT.map((word) => this.rows[at + word]);
    const key = values.reduce((sum, value) => 1024 * sum + Math.round(1023 * Math.sqrt(value)), 0);
    if (!knownPaints.has(key)) {
      knownPaints.set(key, knownPaints.size);
      this.paints.push(...values, 0, 0, 0);
    }
    return knownPaints.get(key)!;
  }

  /** Writes a row's matrix, its sphere and its batch. */
  private place(row: number, slot: number): void {
    const { rows, words, spheres } = this;
    const {
      geometry: { centre, extent },
      billboard,
    } = this.kinds[this.looks[row]]!;
    const m = this.places.matrices;
    const from = MATRIX * slot;
    const to = MeshRow.length * row;
    let squared = 0;
    let aside = 0;
    for (let axis = 0; axis < 3; axis++) {
      const x = (rows[to + axis + MeshRow.x] = m[from + axis]);
      const y = (rows[to + axis + MeshRow.y] = m[from + axis + 3]);
      const z = (rows[to + axis + MeshRow.z] = m[from + axis + 6]);
      const position = m[from + axis + 9];
      const cell = (position / CELL_SIZE) | 0;
      words[to + axis + MeshRow.cell] = cell;
      rows[to + axis + MeshRow.offset] = position - cell * CELL_SIZE;
      const middle = x * centre[0] + y * centre[1] + z * centre[2];
      // A billboard may swing any way about its origin.
      if (billboard) aside += middle * middle;
      spheres[4 * row + axis] = billboard ? position : position + middle;
      const reach = Math.abs(x) * extent[0] + Math.abs(y) * extent[1] + Math.abs(z) * extent[2];
      squared += reach * reach;
    }
    const determinant =
      m[from] * (m[from + 4] * m[from + 8] - m[from + 5] * m[from + 7]) +
      m[from + 1] * (m[from + 5] * m[from + 6] - m[from + 3] * m[from + 8]) +
      m[from + 2] * (m[from + 3] * m[from + 7] - m[from + 4] * m[from + 6]);
    spheres[4 * row + 3] = Math.sqrt(squared) + (billboard ? Math.sqrt(aside) : 0);
    this.batches[row] = 2 * this.looks[row] + (determinant < 0 && !billboard ? 1 : 0);
  }
}
