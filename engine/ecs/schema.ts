/** One field of a component: all that its store, its validation, its control and its docs are made from. */
export interface Field {
  /** An `asset` is the id of something that the world holds outside components. An `entity` is 0 for none. */
  readonly kind: 'number' | 'asset' | 'entity';
  readonly default: number;
  readonly min: number;
  readonly max: number;
  readonly integer: boolean;
  readonly unit: string;
  readonly doc: string;
  /** The world's assets that an `asset` chooses from. By default, those of the field's own name. */
  readonly assets?: string;
}

/** A condition between fields, blamed on `field` when it fails. */
export interface Rule<Name extends string> {
  readonly field: Name;
  /** Returns what the field must be, or nothing when all is well. */
  broken(values: Readonly<Record<Name, number>>): string | undefined;
}

export interface Schema<Name extends string = string> {
  readonly doc: string;
  readonly fields: Readonly<Record<Name, Field>>;
  readonly rule?: Rule<NoInfer<Name>>;
  /** The most entities that may carry the component. Later ones are reported and skipped. */
  readonly limit?: number;
  /** Of those that pass this test, the world takes only one. The text says what they are. */
  readonly unique?: { readonly what: string; is(values: Readonly<Record<NoInfer<Name>, number>>): boolean };
  /** Whether its entity's `Transform` matters to it. */
  readonly placed?: boolean;
  /** Written by the simulation, so that it saves and replicates. Games and editors leave it alone. */
  readonly managed?: boolean;
}

export type FieldName<S extends Schema> = keyof S['fields'] & string;
export type Values<S extends Schema> = Record<FieldName<S>, number>;

/** Infers a schema's field names. */
export function schema<Name extends string>(definition: Schema<Name>): Schema<Name> {
  return definition;
}

type Range = readonly [min: number, max: number];

export function number(initial: number, [min, max]: Range, unit: string, doc: string): Field {
  return { kind: 'number', default: initial, min, max, integer: false, unit, doc };
}

export function integer(initial: number, range: Range, doc: string): Field {
  return { ...number(initial, range, '', doc), integer: true };
}

export function asset(doc: string, assets?: string): Field {
  return { ...integer(0, [0, 2 ** 31], doc), kind: 'asset', assets };
}

/** Versioned ids use all 32 bits, and so may be negative. */
export function entity(doc: string): Field {
  return { ...integer(0, [-(2 ** 31), 2 ** 32], doc), kind: 'entity' };
}

export function allows(field: Field, value: unknown): boolean {
  // NaN fails both comparisons, and every range is finite.
  return (
    typeof value === 'number' && value >= field.min && value <= field.max && (!field.integer || Number.isInteger(value))
  );
}

export function describeRange(field: Field): string {
  return `${field.integer ? 'a whole number ' : ''}from ${field.min} to ${field.max} ${field.unit}`.trimEnd();
}

export function defaults<Name extends string>({ fields }: Schema<Name>): Record<Name, number> {
  const entries = Object.entries<Field>(fields).map(([name, field]) => [name, field.default]);
  return Object.fromEntries(entries) as Record<Name, number>;
}
