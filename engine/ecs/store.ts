import {
  $internal,
  addComponent,
  hasComponent,
  observe,
  onAdd,
  onGet,
  onRemove,
  onSet,
  query,
  removeComponent,
} from 'bitecs';
import type { InternalWorld, World } from 'bitecs';
import { FieldError, TidelightError, type ErrorHandler } from '../errors.ts';
import type { Assets } from './assets.ts';
import { Links } from './links.ts';
import { allows, defaults, describeRange, type Field, type Schema } from './schema.ts';

/** A bitECS structure of arrays. Plain arrays hold f64 and keep their identity as they grow. */
export type Component<Name extends string> = Readonly<Record<Name, number[]>>;

/** bitECS's table of ids for a world. `resetWorld` replaces it, which is the only sign that it leaves. */
export function entityIndex(world: World): { readonly entityMask: number } {
  return (world as InternalWorld)[$internal].entityIndex;
}

/** Tests an entity against the rest of its world. It returns the field at fault and what that must be, or a whole sentence. */
type Relation<Name> = (entity: number) => readonly [field: Name, expected: string] | string | undefined;

interface Column<Name> {
  readonly name: Name;
  readonly field: Field;
  readonly values: number[];
  /** What an asset field chooses from. */
  readonly assets: Assets<unknown> | undefined;
}

/** A column whose ids bitECS's serializers map from one world to another. Importing their `ref` would ship them too. */
const references = (): number[] => Object.defineProperty([0], Symbol.for('bitecs-ref'), { value: true });

/** Counts the components that have been added, of every kind, so that any two can be put in order. */
let arrivals = 0;

/** One component's data in one world, with its defaults and validation. */
export class Store<Name extends string> {
  readonly component: Component<Name>;
  readonly defaults: Readonly<Record<Name, number>>;
  private readonly columns: readonly Column<Name>[];
  private readonly named: ReadonlyMap<string, Column<Name>>;
  /** When each slot's entity got the component, or 0 if its data is stale. Prefabs get no `onAdd`, so come late. */
  readonly arrival: number[] = [];
  /** No entity in a lower slot has ever had the component. */
  firstSlot = 2 ** 29;
  /** Entities whose fault has been reported, and is not mended yet. */
  private readonly reported = new Set<number>();
  private readonly passed: number[] = [];
  /** The last query's result, until an entity comes or goes. */
  private live: readonly number[] | undefined;
  private mask = 0;
  private links: Links[] = [];

  constructor(
    readonly world: World,
    readonly name: string,
    readonly schema: Schema<Name>,
    private readonly onError: ErrorHandler,
    assets: Readonly<Record<string, Assets<unknown>>>,
  ) {
    this.defaults = defaults(schema);
    this.columns = (Object.keys(schema.fields) as Name[]).map((key) => ({
      name: key,
      field: schema.fields[key],
      values: schema.fields[key].kind === 'entity' ? references() : [schema.fields[key].default],
      assets: schema.fields[key].kind === 'asset' ? assets[schema.fields[key].assets ?? key] : undefined,
    }));
    this.named = new Map(this.columns.map((column) => [column.name, column]));
    this.component = Object.fromEntries(this.columns.map((column) => [column.name, column.values])) as never;
  }

  /** Connects the store to its world's `set`, `getComponent` and prefabs. */
  observe(): void {
    const { world, component } = this;
    this.mask = entityIndex(world).entityMask;
    this.live = undefined;
    this.arrival.fill(0);
    this.reported.clear();
    this.links = this.columns.flatMap(({ field, values }) =>
      field.kind === 'entity' ? [new Links(world, values)] : [],
    );
    observe(world, onAdd(component), (entity: number) => this.reset(entity));
    observe(world, onRemove(component), (entity: number) => {
      this.live = undefined;
      this.arrival[this.slot(entity)] = 0;
      this.reported.delete(entity);
    });
    observe(world, onSet(component), (entity: number, values: object) => this.write(entity, values));
    observe(world, onGet(component), (entity: number) => this.read(entity));
  }

  /** Where an entity's values lie in the arrays: its id without the version bits. */
  slot(entity: number): number {
    return entity & this.mask;
  }

  /** An entity's slot, or, if it lacks the component, slot 0, which no entity has and which holds the defaults. */
  slotOrDefault(entity: number): number {
    const slot = entity & this.mask;
    return this.arrival[slot] > 0 ? slot : 0;
  }

  has(entity: number): boolean {
    return hasComponent(this.world, entity, this.component);
  }

  /** Gives an entity the component, if it lacks it, and stores these fields. */
  put(entity: number, given: Partial<Record<Name, number>>): void {
    addComponent(this.world, entity, this.component);
    this.write(entity, given);
  }

  remove(entity: number): void {
    removeComponent(this.world, entity, this.component);
  }

  read(entity: number): Record<Name, number> {
    const slot = this.slotOrDefault(entity);
    const result: Record<Name, number> = { ...this.defaults };
    for (let i = 0; i < this.columns.length; i++) result[this.columns[i].name] = this.columns[i].values[slot];
    return result;
  }

  /** Stores all of the given fields, or throws and stores none. */
  private write(entity: number, given: Partial<Record<Name, number>>): void {
    const slot = this.slot(entity);
    if (!this.arrival[slot]) this.reset(entity);
    for (const name in given) {
      const column = this.named.get(name);
      if (!column) {
        const names = Object.keys(this.schema.fields).join(', ');
        throw new TidelightError(`${this.name} of entity ${entity} has no field "${name}". Its fields are ${names}.`);
      }
      const fault = this.fieldFault(entity, column, given[name]);
      if (fault) throw fault;
    }
    const fault = this.schema.rule && this.ruleFault(entity, { ...this.read(entity), ...given });
    if (fault) throw fault;
    for (const name in given) this.named.get(name)!.values[slot] = given[name]!;
    for (const links of this.links) links.follow(slot);
  }

  /** Whether an entity's values are all allowed. A fault is reported once, until it is mended. */
  check(entity: number, relation?: Relation<Name>): boolean {
    const slot = this.slot(entity);
    for (let i = 0; i < this.links.length; i++) this.links[i].follow(slot);
    const fault = this.fault(entity, slot) ?? (relation && this.relationFault(entity, relation(entity)));
    if (fault) this.report(entity, fault);
    else if (this.reported.size > 0) this.reported.delete(entity);
    return !fault;
  }

  /** All the entities that have the component, in a live array. */
  entities(): readonly number[] {
    return (this.live ??= query(this.world, [this.component]) as readonly number[]);
  }

  /** The entities with allowed values, up to the schema's limit. The next call reuses the array. */
  valid(relation?: Relation<Name>): readonly number[] {
    const { passed } = this;
    const { limit = Infinity, unique } = this.schema;
    let entities = this.entities();
    // A query's order changes with removals, and must not decide who is past a limit.
    if (entities.length > (unique ? 1 : limit))
      entities = entities.toSorted((a, b) => this.seniority(a) - this.seniority(b));
    let count = 0;
    let uniques = 0;
    for (let i = 0; i < entities.length; i++) {
      const entity = entities[i];
      if (count === limit) this.refuse(entity, `${limit} ${this.name}`);
      else if (unique?.is(this.read(entity)) && uniques++ > 0) this.refuse(entity, `1 ${unique.what}`);
      else if (this.check(entity, relation)) passed[count++] = entity;
    }
    if (passed.length !== count) passed.length = count;
    return passed;
  }

  /** The values of a component that a world has one of at most. */
  single(): Record<Name, number> | undefined {
    const entity = this.valid().at(0);
    return entity === undefined ? undefined : this.read(entity);
  }

  /** Orders entities by when they got the component. */
  seniority(entity: number): number {
    return this.arrival[this.slot(entity)];
  }

  private reset(entity: number): void {
    const slot = this.slot(entity);
    this.live = undefined;
    // Fill up to the slot: a write far past the end would turn the array into a slow dictionary.
    while (this.arrival.length <= slot) this.arrival.push(0);
    for (const { field, values } of this.columns) {
      while (values.length < slot) values.push(field.default);
      values[slot] = field.default;
    }
    this.arrival[slot] = ++arrivals;
    if (slot < this.firstSlot) this.firstSlot = slot;
  }

  private fault(entity: number, slot: number): FieldError | undefined {
    const { columns } = this;
    for (let i = 0; i < columns.length; i++) {
      const { values, field, assets } = columns[i];
      if (assets ? !assets.all.has(values[slot]) : !allows(field, values[slot]))
        return this.fieldFault(entity, columns[i], values[slot]);
    }
    return this.schema.rule && this.ruleFault(entity, this.read(entity));
  }

  private fieldFault(entity: number, { name, field, assets }: Column<Name>, value: unknown): FieldError | undefined {
    if (assets ? assets.all.has(value as number) : allows(field, value)) return undefined;
    return new FieldError(
      this.name,
      name,
      entity,
      value,
      assets ? `the id of a ${assets.name} of this world` : describeRange(field),
    );
  }

  private ruleFault(entity: number, values: Record<Name, number>): FieldError | undefined {
    const rule = this.schema.rule!;
    const expected = rule.broken(values);
    return expected ? new FieldError(this.name, rule.field, entity, values[rule.field], expected) : undefined;
  }

  private relationFault(entity: number, found: ReturnType<Relation<Name>>): TidelightError | undefined {
    if (typeof found !== 'object') return found === undefined ? undefined : new TidelightError(found);
    return new FieldError(this.name, found[0], entity, this.read(entity)[found[0]], found[1]);
  }

  private refuse(entity: number, most: string): void {
    if (this.reported.has(entity)) return;
    this.report(
      entity,
      new TidelightError(`A world takes at most ${most}, so the one on entity ${entity} is skipped.`),
    );
  }

  private report(entity: number, error: TidelightError): void {
    if (this.reported.has(entity)) return;
    this.reported.add(entity);
    this.onError(error);
  }
}
