/** Adds a scene file's entities to a world: all of them, or none. */
import { addEntity, removeEntity } from 'bitecs';
import type { Assets } from '../../../engine/ecs/assets.ts';
import type { Store } from '../../../engine/ecs/store.ts';
import { checkOptions } from '../../../engine/errors.ts';
import { checkEnv } from '../../simulation/api.ts';
import { installationOf, type Env, type Installation } from '../../simulation/env.ts';
import { placeParts, type ModelData } from '../gltf/model.ts';
import { assetKinds } from './assets.ts';
import { checkScene, type Fields, type Plan } from './check.ts';
import { SceneError, shown } from './format.ts';
import { parseScene } from './parse.ts';
import { fromFile, type SceneFile } from './urls.ts';

/** For each entity, the model that it is the root of; or the entity whose model it is a node of, and which node. */
function findModels(
  { env }: Installation,
  plan: Plan,
  { source }: SceneFile,
): { model?: ModelData; root?: number; index?: number }[] {
  const loaded = new Map([...env.models.all.values()].map((model) => [model.source, model as ModelData]));
  const models = plan.entities.map(({ components }, i) => {
    if (!components.has('Model')) return undefined;
    const named = plan.assets.model.get(components.get('Model')?.model as string) as string | undefined;
    const url = named && fromFile(source, named);
    if (url !== undefined && loaded.has(url) && !components.has('ModelNode')) return loaded.get(url);
    if (url === undefined || loaded.has(url))
      throw new SceneError(`entities[${i}].Model`, 'must name a model, and be no node of another');
    throw new SceneError(
      `entities[${i}].Model`,
      `needs ${shown(url)}, which is not loaded: use loadSceneWithModels from tidelight/gltf`,
    );
  });
  const ids = new Map(plan.entities.map(({ id }, i) => [id, i]));
  return plan.entities.map(({ components }, i) => {
    const node = components.get('ModelNode');
    if (!node) return { model: models[i] };
    const [root, index] = [ids.get(node.root as string)!, (node.index ?? 0) as number];
    if (
      node.root !== undefined &&
      models[root] &&
      index < models[root].parts.length &&
      !plan.entities[root].without.includes(index)
    )
      return { root, index };
    throw new SceneError(`entities[${i}].ModelNode`, 'must name the root of a model, and one of its parts');
  });
}

/** A change of weather that the file has under way must not lie in the future of a game whose clock starts again. */
function resume({ stores, home, winds }: Installation, entities: readonly number[], saved: number, now: number): void {
  const timed = [stores.WindState, stores.CloudLayerBlend, stores.AtmosphereBlend, stores.CloudShadowBlend];
  for (const store of timed as Store<'start'>[]) {
    for (const entity of store.entities().filter((other) => other === home.find() || entities.includes(other))) {
      const { start } = store.read(entity);
      if (start <= now || start > saved) continue;
      store.put(entity, { start: start - saved + now });
      winds.forget();
    }
  }
}

function build(installation: Installation, plan: Plan, models: ReturnType<typeof findModels>): number[] {
  const { env, stores, assets, home, winds } = installation;
  const named: Record<string, Map<unknown, number>> = {};
  for (const [kind, { builtIn }] of Object.entries(assetKinds())) {
    named[kind] = new Map(builtIn.map((name, id) => [name, id]));
    for (const [name, data] of plan.assets[kind])
      named[kind].set(name, (assets[kind as 'hull'] as Assets<unknown>).add(data));
  }
  const calm = stores.Wind.entities().length === 0;
  const own = models.map(({ root }) => (root === undefined ? addEntity(env.world) : 0));
  const nodes = models.map(({ model }, i) => model && placeParts(env, model, own[i]));
  const entities = models.map(({ root, index }, i) => (root === undefined ? own[i] : nodes[root]![index!]));
  named.entity = new Map(plan.entities.map(({ id }, i) => [id, entities[i]]));

  const put = (store: Store<string>, entity: number, fields: Fields): void => {
    const values = Object.entries(fields).map(([key, value]) => {
      const { kind, assets: from = key } = store.schema.fields[key];
      return [key, kind === 'number' ? value : named[kind === 'asset' ? from : kind].get(value)];
    });
    store.put(entity, Object.fromEntries(values));
  };
  plan.entities.forEach(({ components, without }, i) => {
    for (const [name, fields] of components) {
      if (name === 'Model' || name === 'ModelNode') continue;
      const store = stores[name] as Store<string>;
      // What a node's model gave it stays, but for a component with a rule, whose fields the file has checked together.
      if (!fields || store.schema.rule) store.remove(entities[i]);
      if (fields) put(store, entities[i], fields);
    }
    for (const index of new Set(without)) if (nodes[i]?.[index]) removeEntity(env.world, nodes[i][index]);
  });
  if (plan.seed !== undefined) stores.Seed.put(home.find(), { value: plan.seed });
  if (calm && stores.Wind.entities().length > 0) {
    // The file's wind has always blown, as far as this world knows.
    stores.WindState.remove(home.find());
    winds.forget();
    if (plan.windState) put(stores.WindState as Store<string>, home.find(), plan.windState);
  }
  return entities;
}

/** Returns the entities, in the file's order. A world that has had no update yet is brought to the file's `time`. */
export function loadScene(env: Env, text: string, file: SceneFile = {}): number[] {
  const installation = installationOf(checkEnv(env).world);
  const plan = checkScene(parseScene(text));
  const models = findModels(installation, plan, checkOptions('loadScene', file, ['source']));
  const entities = env.unshifted(() => build(installation, plan, models));
  const { time } = plan;
  if (time === undefined) return entities;
  if (!installation.updated) env.update(time);
  installation.beforeUpdate.push((now) => resume(installation, entities, time, now));
  return entities;
}
