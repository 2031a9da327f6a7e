import {
  cloudField,
  daylight,
  drawFrame,
  environmentStage,
  finishStage,
  opaqueStage,
  prepareStage,
  Shape,
} from 'tidelight';
import { describe, expect, test } from 'vitest';
import { TextureUsage } from '../../../engine/gpu/flags.ts';
import { Scope } from '../../../engine/gpu/scope.ts';
import { device, view } from '../../support/gpu.ts';
import { centre, expectWithin, least, luminance, luminances, mean, most, range } from '../../support/numbers.ts';
import { camera, ground, sun, worldOf } from '../../support/world.ts';

/** Draws the lit surfaces alone, under a sky of 1 cd/m² all round. */
function inFurnace(frame, scene) {
  const white = (dimension) => {
    const { texture, view: image } = frame.view.texture('furnace', [1, 1], {
      view: dimension,
      usage: TextureUsage.sampled | TextureUsage.copyDst,
    });
    device.queue.writeTexture({ texture }, new Uint16Array(4).fill(0x3c00), {}, [1, 1]);
    return image;
  };
  const drawn = drawFrame(frame, scene);
  const light = daylight(frame, {
    ...drawn,
    skyLight: { kind: 'sky light', probe: white('2d-array'), lobes: white('3d') },
  });
  const { opaque } = opaqueStage(frame, scene, { ...drawn, light });
  return {
    ...drawn,
    radiance: { image: { size: frame.size, texture: { mipLevelCount: 1, createView: () => opaque.color } } },
  };
}

describe('a white furnace', () => {
  test.each([0, 1])('hides a white sphere of any roughness, with metallic %d', async (metallic) => {
    const ball = { Mesh: { geometry: Shape.sphere }, Material: { r: 1, g: 1, b: 1, metallic }, Transform: { z: -2 } };
    const world = worldOf(camera(0, 0, 0, 30), ball);
    const renderer = await view(world, 32, 32, { draw: inFurnace, effects: false });
    for (const roughness of range(11, (i) => i / 10)) {
      world.Material.roughness[world.ids[1]] = roughness;
      renderer.draw();
      const light = luminances(await renderer.read('radiance')).filter((value) => value > 0);
      expect(light.length).toBeGreaterThan(700);
      for (const value of [least(light), most(light)]) expectWithin(value, 1, 0.02);
    }
  });

  test('made of lamps does too, and the split sum agrees with it on coloured surfaces', async () => {
    const renderer = await view(worldOf(camera(1)), 8, 8);
    const source = `import package::lighting::brdf::{layered, reflected};
      fn test(v: vec4f) -> vec4f {
        let surface = layered(vec3f(0.0, 1.0, 0.0), vec3f(sqrt(1.0 - v.x * v.x), v.x, 0.0), vec3f(1.0, 0.4, 0.0), v.z, v.y * v.y);
        // v.w is one ring of the sky.
        var sum = vec3f(0.0);
        for (var i = 0.5; i < 400.0; i += 1.0) {
          let angle = 3.14159265 * i * i / 160000.0;
          sum += reflected(surface, vec3f(-cos(v.w) * cos(angle), sin(v.w), cos(v.w) * sin(angle))) * cos(v.w) * i;
        }
        return vec4f(sum.rg * (3.14159265 * 3.14159265 / 80000.0), (surface.diffuse + surface.specular).g, 0.0);
      }`;
    const cases = [0.1, 0.3, 0.6, 1].flatMap((cosine) =>
      [0.2, 0.4, 0.6, 0.8, 1].flatMap((roughness) => [0, 1].map((metallic) => [cosine, roughness, metallic])),
    );
    const rings = range(300, (i) => (Math.PI * (i + 0.5)) / 600);
    const results = await renderer.evaluate(
      source,
      cases.flatMap((parts) => rings.map((rise) => [...parts, rise])),
    );
    cases.forEach((_, i) => {
      const [white, coloured, split] = range(3, (c) =>
        mean(results.slice(300 * i, 300 * i + 300).map((values) => values[c])),
      );
      expectWithin(white, 1, 0.02);
      expectWithin(coloured, split, 0.03);
    });
  });
});

describe('ambient occlusion', () => {
  const dusk = sun(-4);
  const black = { r: 0.02, g: 0.02, b: 0.02 };
  const shares = async (...entities) => {
    const world = worldOf(...entities);
    const [shaded, plain] = [await view(world, 96, 96), await view(world, 96, 96, { effects: false })];
    const open = luminances(await plain.read('radiance'));
    return luminances(await shaded.read('radiance')).map((value, i) => value / open[i]);
  };

  test('takes about half the sky from the foot of a wall', async () => {
    const wall = { Mesh: {}, Material: black, Transform: { z: -5.5, sx: 50, sy: 20 } };
    const column = (await shares(camera(5, 0, -45, 30), dusk, ground(black), wall)).filter((_, i) => i % 96 === 48);
    expect(column[48]).toBeGreaterThan(0.45);
    expect(column[48]).toBeLessThan(0.72);
    expect(column[80]).toBeGreaterThan(0.99);
  });

  test('leaves open ground alone, also behind a thing far in front of it', async () => {
    const post = { Mesh: { geometry: Shape.quad }, Transform: { y: 4, z: -2, sx: 0.3, sy: 0.3 } };
    expect(least(await shares(camera(5, 0, -25), dusk, ground(black), post))).toBeGreaterThan(0.98);
  });
});

test('rain darkens matte ground from above, and makes it shine at a glance', async () => {
  const wetOverDry = async (pitch, color) => {
    const world = worldOf(
      camera(2, 0, pitch, 2),
      sun(40),
      { CloudLayer: {} },
      { Storm: { radius: 9000 } },
      ground(color),
    );
    // The same light, but with the surfaces told of no clouds.
    const dry = (frame, scene) => {
      const prepared = prepareStage(frame, scene);
      const elsewhere = { ...frame, lasting: frame.view.own(new Scope(device), 0) };
      const lit = opaqueStage(frame, scene, { ...prepared, weather: cloudField(elsewhere, { layers: [], cells: [] }) });
      const composed = environmentStage(frame, prepared, lit);
      return { ...prepared, ...lit, ...composed, ...finishStage(frame, composed) };
    };
    const light = async (options) => luminance(centre(await (await view(world, 9, 9, options)).read('radiance')));
    return (await light({})) / (await light({ draw: dry }));
  };
  expect(await wetOverDry(-90, {})).toBeLessThan(0.65);
  expect(await wetOverDry(-8, { r: 0.02, g: 0.02, b: 0.02 })).toBeGreaterThan(2);
});
