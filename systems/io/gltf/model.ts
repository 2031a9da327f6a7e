/** A loaded model, and the entities that each placing of it makes. */
import { addComponent, addEntity, set, setComponent } from 'bitecs';
import { TidelightError } from '../../../engine/errors.ts';
import type { Vec3 } from '../../../engine/physics/maths.ts';
import type { ModelAsset } from '../../simulation/assets.ts';
import { storesOf, type Env } from '../../simulation/env.ts';
import { removeTree } from '../../simulation/remove-tree.ts';
import type { Components } from '../../simulation/stores.ts';

export interface Model extends ModelAsset {
  /** What `Model.model` holds on its roots. */
  readonly id: number;
  /** A box around it, in the frame of its root. */
  readonly bounds: { readonly min: Vec3; readonly max: Vec3 };
  /** Whether it has skins or morph targets, which stand in their rest pose. */
  readonly restPose: boolean;
  /** A sentence for each thing in the file that is not shown as the file asks. */
  readonly notes: readonly string[];
}

export type Parts = { readonly [Name in keyof Components]?: Partial<Record<keyof Components[Name], number>> };

/** One entity of a model. `parent` is an earlier part, or −1 for the root. */
export interface Part {
  readonly name: string;
  readonly parent: number;
  readonly components: Parts;
}

export interface ModelData extends Model {
  readonly parts: readonly Part[];
  readonly owned: Readonly<Record<'geometries' | 'textures', number[]>>;
}

function dataOf(env: Env, model: Model): ModelData {
  if (!model?.id || env.models.all.get(model.id) !== model)
    throw new TidelightError('This model is not loaded in this world.');
  return model as ModelData;
}

/** The model that an entity is the root of. */
export function modelOf(env: Env, root: number): Model {
  const id = storesOf(env).Model.read(root).model;
  if (!id) throw new TidelightError(`Entity ${root} is not the root of a model.`);
  return env.models.get(id) as Model;
}

/** Makes a copy's entities, which share the model's geometries and textures, and returns their root. */
export function placeModel(env: Env, model: Model, root?: number): number {
  dataOf(env, model);
  placeParts(env, model, (root ??= addEntity(env.world)));
  return root;
}

/** The same, but it returns the entity of each part. */
export function placeParts(env: Env, model: Model, root: number): number[] {
  const { world, components } = env;
  const { parts, id } = dataOf(env, model);
  addComponent(world, root, components.Transform);
  setComponent(world, root, components.Model, { model: id });
  const entities: number[] = [];
  parts.forEach((part, index) => {
    const all: Parts = {
      ...part.components,
      Parent: { entity: entities[part.parent] ?? root },
      ModelNode: { root, index },
    };
    entities.push(
      addEntity(world, ...Object.entries(all).map(([name, values]) => set(components[name as keyof Parts], values))),
    );
  });
  return entities;
}

/** The entity of the first node with this name, in one placed copy. */
export function findNode(env: Env, root: number, name: string): number | undefined {
  const { ModelNode } = storesOf(env);
  const index = dataOf(env, modelOf(env, root)).parts.findIndex((part) => part.name === name);
  return ModelNode.entities().find((entity) => {
    const slot = ModelNode.slot(entity);
    return ModelNode.component.root[slot] === root && ModelNode.component.index[slot] === index;
  });
}

export function freeAssets(env: Env, { geometries, textures }: ModelData['owned']): void {
  for (const id of geometries) env.removeGeometry(id);
  for (const id of textures) env.removeTexture(id);
}

/** Removes every copy of a model, with all that hangs on them, and frees its geometries and textures. */
export function unloadModel(env: Env, model: Model): void {
  const { owned, id } = dataOf(env, model);
  const { Model, ModelNode } = storesOf(env);
  const roots = new Set(Model.entities().filter((root) => Model.read(root).model === id));
  // A game may have moved some nodes to other parents.
  removeTree(env, [...roots, ...ModelNode.entities().filter((node) => roots.has(ModelNode.read(node).root))]);
  freeAssets(env, owned);
  env.models.remove(id);
}
