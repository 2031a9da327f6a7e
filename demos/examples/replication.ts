/** Keeps clients' worlds in step with a server's, by bitECS's own serializers. Any ordered channel can carry the messages. */
import { addComponent, Not, Or, query } from 'bitecs';
import * as wire from 'bitecs/serialization';
import type { Env } from 'tidelight';

export interface Message {
  readonly time: number;
  /** The whole world, for a client that joins. */
  readonly snapshot?: ArrayBuffer;
  /** The entities and components that have come and gone, and then each component's values. */
  readonly events?: ArrayBuffer;
  readonly values?: readonly ArrayBuffer[];
}

/** `tick` is for every client, after each update. `welcome` is for a new one, straight after a `tick`. */
export function serve(env: Env): Record<'tick' | 'welcome', () => Message> {
  const { world, replicated } = env;
  const [Shared, buffer] = [{}, new ArrayBuffer(2 ** 22)];
  const snapshot = wire.createSnapshotSerializer(world, replicated, buffer);
  const events = wire.createObserverSerializer(world, Shared, replicated, { buffer });
  const writers = replicated.map((component) => wire.createSoASerializer([component], { buffer }));
  return {
    tick() {
      // The environment adds entities of its own, for the seed and for weather.
      for (const entity of Array.from(query(world, [Or(...replicated), Not(Shared)])))
        addComponent(world, entity, Shared);
      const values = writers.map((write, i) => write(query(world, [replicated[i]]) as number[]));
      return { time: env.scene.time, events: events(), values };
    },
    welcome: () => ({ time: env.scene.time, snapshot: snapshot(query(world, [Shared]) as number[]) }),
  };
}

/** Returns the function that takes each message into a client's world. */
export function join(env: Env): (message: Message) => void {
  const { world, replicated } = env;
  const idMap = new Map<number, number>();
  const snapshot = wire.createSnapshotDeserializer(world, replicated, idMap);
  const events = wire.createObserverDeserializer(world, {}, replicated, { idMap });
  const readers = replicated.map((component) => wire.createSoADeserializer([component]));
  return (message) => {
    // Positions travel in the world that all share, whatever origin this client has chosen.
    env.unshifted(() => {
      if (message.snapshot) snapshot(message.snapshot);
      if (message.events) events(message.events);
      message.values?.forEach((bytes, i) => readers[i](bytes, idMap));
    });
  };
}
