/** Controls for a world's components, generated from their schemas. */
import { query, setComponent } from 'bitecs';
import type GUI from 'lil-gui';
import { schemas, type Components, type Env, type Schema } from 'tidelight';

/** A component on more entities than this gets controls for the first of them only. */
const MOST_ENTITIES = 4;
/** A field whose range is wider than this is typed or dragged: a slider would be too coarse. */
const WIDEST_SLIDER = 25_000;

export function addComponentControls(gui: GUI, env: Env, report: (error: unknown) => void): void {
  for (const [name, { fields, managed, doc }] of Object.entries<Schema>(schemas)) {
    if (managed) continue;
    const component: Record<string, number[]> = env.components[name as keyof Components];
    const entities = [...query(env.world, [component])];
    for (const entity of entities.slice(0, MOST_ENTITIES)) {
      const folder = gui.addFolder(entities.length > 1 ? `${name} (entity ${entity})` : name).close();
      folder.domElement.title = doc;
      for (const [key, field] of Object.entries(fields)) {
        const bound = {
          get value(): number {
            return component[key][entity];
          },
          set value(value: number) {
            try {
              setComponent(env.world, entity, component, { [key]: value });
            } catch (error) {
              report(error);
            }
          },
        };
        const control = folder.add(bound, 'value').name(field.unit ? `${key} (${field.unit})` : key);
        if (field.max - field.min <= WIDEST_SLIDER) control.min(field.min).max(field.max);
        if (field.integer) control.step(1);
        control.listen().domElement.title = field.doc;
      }
    }
  }
}
