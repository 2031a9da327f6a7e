import type { World } from 'bitecs';
import { schemas, type Schemas } from '../../components/index.ts';
import type { FieldName, Schema } from '../../engine/ecs/schema.ts';
import { Store, type Component } from '../../engine/ecs/store.ts';
import type { ErrorHandler } from '../../engine/errors.ts';
import type { WorldAssets } from './assets.ts';

export type Stores = { readonly [Name in keyof Schemas]: Store<FieldName<Schemas[Name]>> };
export type Components = { readonly [Name in keyof Schemas]: Component<FieldName<Schemas[Name]>> };

export function createStores(world: World, onError: ErrorHandler, assets: WorldAssets): Stores {
  const entries = Object.entries<Schema>(schemas).map(([name, schema]) => [
    name,
    new Store(world, name, schema, onError, { ...assets }),
  ]);
  return Object.fromEntries(entries) as Stores;
}

export function componentsOf(stores: Stores): Components {
  return Object.fromEntries(Object.entries(stores).map(([name, store]) => [name, store.component])) as Components;
}

/** What belongs to one player's view. */
const LOCAL = ['Camera', 'SkyProbe'];

/** Each state component follows those that it acts on, as `schemas` has them. */
export function replicatedOf(stores: Stores): Components[keyof Components][] {
  return Object.values(stores).flatMap((store) => (LOCAL.includes(store.name) ? [] : [store.component]));
}
