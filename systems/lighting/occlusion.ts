import { shader } from '../../shaders/generated/lighting/occlusion.ts';
import type { Texture } from '../../engine/gpu/scope.ts';
import type { Frame, ViewScope } from '../contracts/frame.ts';
import { blanks } from '../contracts/neutral.ts';
import type { GBuffer, Occlusion } from '../contracts/outputs.ts';

function create(view: ViewScope): Texture {
  const [width, height] = view.settings.size;
  return view.texture('occlusion', [Math.ceil(width / 2), Math.ceil(height / 2)], { format: 'r32uint' });
}

/** How much of the sky the meshes in the picture hide from each other. */
export function ambientOcclusion(frame: Frame, { gbuffer }: { gbuffer: GBuffer }): Occlusion {
  if (gbuffer.empty || !frame.effects) return { kind: 'occlusion', map: frame.device.keep(blanks).bits };
  const { view, size } = frame.view.keep(create);
  frame.commands.dispatch('occlusion', shader, size, {
    surfaces: gbuffer.surfaces,
    depths: gbuffer.depth,
    output: view,
  });
  return { kind: 'occlusion', map: view };
}
