import { AtmosphereBlend, CloudLayerBlend, CloudShadowBlend } from './blends.ts';
import { Body, Buoyant, WaterExclusion } from './bodies.ts';
import { Camera } from './camera.ts';
import { Clearing, CloudDrift, CloudLayer, CloudShadow, SkyProbe, Storm } from './clouds.ts';
import { PointLight, SpotLight } from './lights.ts';
import { Material, Mesh, Model, ModelNode, Textures } from './mesh.ts';
import { Seed } from './seed.ts';
import { Atmosphere, Daytime, Sun } from './sky.ts';
import { Hidden, Parent, Transform } from './transform.ts';
import { Seabed, Swell, Water, WaterDrift, Wave } from './water.ts';
import { Wind, WindState } from './wind.ts';

/** Every component's schema, by the name that it has in `env.components`. */
export const schemas = {
  Transform,
  Parent,
  Hidden,
  Camera,
  Sun,
  Daytime,
  Atmosphere,
  Wind,
  Water,
  Seabed,
  Swell,
  Wave,
  Buoyant,
  Body,
  WaterExclusion,
  CloudLayer,
  CloudShadow,
  Storm,
  Clearing,
  SkyProbe,
  Mesh,
  Material,
  Textures,
  Model,
  ModelNode,
  PointLight,
  SpotLight,
  Seed,
  WindState,
  WaterDrift,
  CloudDrift,
  CloudLayerBlend,
  AtmosphereBlend,
  CloudShadowBlend,
};

export type Schemas = typeof schemas;
