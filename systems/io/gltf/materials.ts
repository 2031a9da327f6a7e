/** Turns glTF materials and lights into components. */
import { TextureInfo, type Material, type Texture } from '@gltf-transform/core';
import type { EmissiveStrength, Light, Transform } from '@gltf-transform/extensions';
import { DEGREE } from '../../../engine/physics/constants.ts';
import { clamp } from '../../../engine/physics/maths.ts';
import type { TextureOptions } from '../../../engine/physics/texture.ts';
import type { Parts } from './model.ts';

export interface Slot {
  readonly name: 'color' | 'normal' | 'finish' | 'occlusion' | 'glow';
  readonly texture: Texture;
  readonly options: TextureOptions;
}

const share = (value: number): number => clamp(value, 0, 1);
const wrap = (mode: number): GPUAddressMode =>
  mode === TextureInfo.WrapMode.CLAMP_TO_EDGE
    ? 'clamp-to-edge'
    : mode === TextureInfo.WrapMode.MIRRORED_REPEAT
      ? 'mirror-repeat'
      : 'repeat';

/** A material's maps, and the TEXCOORD sets that they read. Of those sets, a geometry takes the first two. */
export function slotsOf(material: Material): { slots: Slot[]; uvSets: number[] } {
  const maps = [
    ['color', material.getBaseColorTexture(), material.getBaseColorTextureInfo()],
    ['normal', material.getNormalTexture(), material.getNormalTextureInfo()],
    ['finish', material.getMetallicRoughnessTexture(), material.getMetallicRoughnessTextureInfo()],
    ['glow', material.getEmissiveTexture(), material.getEmissiveTextureInfo()],
    ['occlusion', material.getOcclusionTexture(), material.getOcclusionTextureInfo()],
  ] as const;
  const uvSets: number[] = [];
  const slots = maps.flatMap(([name, texture, info]): Slot[] => {
    if (!texture || !info) return [];
    const moved = info.getExtension<Transform>('KHR_texture_transform');
    const set = moved?.getTexCoord() ?? info.getTexCoord();
    if (!uvSets.includes(set)) uvSets.push(set);
    if (uvSets.indexOf(set) > 1) return [];
    const [[u, v], [across, down], turn] = [
      moved?.getOffset() ?? [0, 0],
      moved?.getScale() ?? [1, 1],
      moved?.getRotation() ?? 0,
    ];
    const [cosine, sine] = [Math.cos(turn), Math.sin(turn)];
    const options: TextureOptions = {
      wrapU: wrap(info.getWrapS()),
      wrapV: wrap(info.getWrapT()),
      pixelated: info.getMagFilter() === TextureInfo.MagFilter.NEAREST,
      uvSet: set === uvSets[0] ? 0 : 1,
      transform: [across * cosine, down * sine, u, -across * sine, down * cosine, v],
    };
    return [{ name, texture, options }];
  });
  return { slots, uvSets };
}

export function surfaceOf(material: Material): NonNullable<Parts['Material']> {
  const [r, g, b, alpha] = material.getBaseColorFactor().map(share);
  const unlit = material.getExtension('KHR_materials_unlit') !== null;
  const strength =
    material.getExtension<EmissiveStrength>('KHR_materials_emissive_strength')?.getEmissiveStrength() ?? 1;
  const [glowR, glowG, glowB] = material
    .getEmissiveFactor()
    .map((value) => (unlit ? 0 : clamp(value * strength, 0, 1e4)));
  const blend = material.getAlphaMode() === 'BLEND';
  const alphaCutoff = material.getAlphaMode() === 'MASK' ? share(material.getAlphaCutoff()) : 0;
  return {
    r,
    g,
    b,
    roughness: share(material.getRoughnessFactor()),
    metallic: share(material.getMetallicFactor()),
    glowR,
    glowG,
    glowB,
    opacity: blend || alphaCutoff > 0 ? alpha : 1,
    blend: Number(blend),
    alphaCutoff,
    twoSided: Number(material.getDoubleSided()),
    unlit: Number(unlit),
  };
}

/** Lux. A light with no range of its own ends where it gives this little. */
const FAINTEST = 0.01;

export function lampOf(light: Light): Parts {
  const [r, g, b] = light.getColor().map(share);
  const intensity = light.getIntensity();
  const lamp = { r, g, b, intensity, range: clamp(light.getRange() || Math.sqrt(intensity / FAINTEST), 0.01, 1e5) };
  if (light.getType() !== 'spot') return { PointLight: lamp };
  const outerAngle = clamp(light.getOuterConeAngle() / DEGREE, 0.1, 90);
  return { SpotLight: { ...lamp, outerAngle, innerAngle: clamp(light.getInnerConeAngle() / DEGREE, 0, outerAngle) } };
}
