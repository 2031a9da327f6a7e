/** Our own entry. It draws to a canvas, as the peers do. */
import { createRenderer } from 'tidelight';
import type { Contender } from './contender.ts';
import { headlessCanvas } from './headless.ts';
import { exposed } from './pictures.ts';

/** The sky's peer stops at linear light. Every other pass counts against us. */
const AFTER_THE_SKY = ['exposure', 'tone map'];

export const tidelight: Contender = (stage) => async () => {
  const { device, env, scene, quality, exposure } = stage;
  const { canvas, picture } = headlessCanvas(stage);
  const renderer = await createRenderer(env, { canvas, device, quality, ...scene.options });
  const draw = (seconds: number): void => {
    env.update(seconds);
    renderer.render();
  };
  return {
    draw,
    picture: async () => (exposure ? exposed(await renderer.read('radiance'), exposure) : picture()),
    async timeSky(seconds) {
      draw(seconds);
      const { passes } = await renderer.timings();
      return Object.entries(passes).reduce((sum, [name, ms]) => (AFTER_THE_SKY.includes(name) ? sum : sum + ms), 0);
    },
    close: () => renderer.destroy(),
  };
};
