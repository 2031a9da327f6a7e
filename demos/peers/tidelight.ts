/** Our own entry. It draws to a canvas, as the peers do. */
import { createRenderer } from 'tidelight';
import { entitiesWith, type Contender } from './contender.ts';
import { headlessCanvas } from './headless.ts';
import { exposed } from './pictures.ts';

export const tidelight: Contender = (stage) => async () => {
  const { device, env, scene, quality, exposure } = stage;
  // The peers' exposure is fixed too. Ours names the luminance that comes out as 0.18.
  if (exposure) env.components.Camera.exposure[entitiesWith(env, 'Camera')[0]] = 0.18 / exposure;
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
      // The sky's peer stops at linear light. Every other pass counts against us.
      return Object.entries(passes).reduce((sum, [name, ms]) => (name === 'tone map' ? sum : sum + ms), 0);
    },
    close: () => renderer.destroy(),
  };
};
