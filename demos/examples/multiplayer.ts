/** A server with no GPU, and a client on another thread that joins it in the middle of a change of weather. */
import { isMainThread, parentPort, Worker } from 'node:worker_threads';
import { addEntity, createWorld, set } from 'bitecs';
import { install, type Env } from 'tidelight';
import { join, serve, type Message } from './replication.ts';

function report(who: string, env: Env): void {
  const [{ coverage, drift }] = env.scene.clouds.layers;
  const figures = [env.water.sample(100, 50)!.height, coverage, drift[0]].map((value) => value.toFixed(6));
  console.log(`${who} at ${env.scene.time} s: sea ${figures[0]} m, coverage ${figures[1]}, drift ${figures[2]} m`);
}

if (isMainThread) {
  const env = install(createWorld(), { seed: 42 });
  addEntity(env.world, env.components.Water, set(env.components.Wind, { speed: 6 }));
  env.setWeather('fair');
  const server = serve(env);
  let client: Worker | undefined;
  for (let tick = 0; tick <= 600; tick++) {
    if (tick === 150) env.setWeather('storm', { over: 30 });
    env.update(tick / 30);
    const message = server.tick();
    client?.postMessage(message);
    if (tick === 450) (client = new Worker(new URL(import.meta.url))).postMessage(server.welcome());
  }
  report('server', env);
} else {
  const env = install(createWorld());
  const receive = join(env);
  parentPort!.on('message', (message: Message) => {
    receive(message);
    env.update(message.time);
    if (message.time < 20) return;
    report('client', env);
    parentPort!.close();
  });
}
