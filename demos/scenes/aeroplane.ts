/** A light aeroplane, 8 m long, whose nose points along −Z. */
import { Shape, type Env, type GeometryInput } from 'tidelight';
import { loft } from './loft.ts';
import { ramp, type Color } from './noise.ts';
import { spawn, type Parts } from './scene.ts';
import { paint } from './textures.ts';

const CREAM: Color = [0.78, 0.76, 0.7];
const RED: Color = [0.55, 0.025, 0.015];

function fuselage(): GeometryInput {
  return loft(
    48,
    48,
    (along, angle) => {
      const girth = Math.min(
        Math.sqrt(ramp(0, 0.07, along)) * (0.8 + 0.8 * along),
        1,
        1.38 - 1.25 * along,
        40 * (1 - along),
      );
      return [
        0.52 * girth * Math.cos(angle),
        0.62 * girth * Math.sin(angle) + 0.35 * ramp(0.35, 1, along),
        7.4 * along - 2.4,
      ];
    },
    (_, y, z) => (z < -1.6 || Math.abs(y - 0.065 * z) < 0.11 ? RED : CREAM),
  );
}

/** Along X, with round red tips. */
function wing(span: number, chord: number, dihedral: number): GeometryInput {
  return loft(
    96,
    20,
    (along, angle) => {
      const out = Math.sin(Math.PI * (along - 0.5));
      const depth = 0.5 * chord * (1 - 0.3 * Math.abs(out)) * Math.sqrt(1 - out ** 10);
      const thickness = 0.13 * Math.cos(angle) * (1 - 0.6 * Math.sin(angle));
      return [0.5 * span * out, depth * thickness + dihedral * Math.abs(out), depth * Math.sin(angle)];
    },
    (x) => (Math.abs(x) > 0.39 * span || Math.abs(Math.abs(x) / span - 0.35) < 0.012 ? RED : CREAM),
  );
}

export function addAeroplane(env: Env): { body: number; propeller: number } {
  const body = spawn(env, { Transform: {} });
  const part = (
    entity: number,
    geometry: number,
    Material: Parts['Material'],
    Transform: Parts['Transform'],
    more?: Parts,
  ): number => spawn(env, { Parent: { entity }, Mesh: { geometry }, Material, Transform, ...more });
  const painted = { r: 1, g: 1, b: 1, roughness: 0.25 };
  const dark = { r: 0.02, g: 0.02, b: 0.02 };
  const tail = env.addGeometry(wing(3.4, 1.05, 0));
  part(body, env.addGeometry(fuselage()), painted, {});
  part(body, env.addGeometry(wing(10, 1.9, 0.4)), painted, { y: -0.38, z: -0.1 });
  part(body, tail, painted, { y: 0.36, z: 4.4 });
  part(body, tail, painted, { y: 0.85, z: 4.5, sx: 0.42, sz: 1.1, qz: 1 });
  part(body, Shape.sphere, { r: 0.25, g: 0.12, b: 0.05 }, { y: 0.68, z: 0.4, sx: 0.26, sy: 0.3, sz: 0.28 });
  part(
    body,
    Shape.sphere,
    { r: 0.1, g: 0.14, b: 0.17, metallic: 1, roughness: 0.05, opacity: 0.6 },
    { y: 0.48, z: 0.35, sx: 0.76, sy: 0.95, sz: 2.2 },
  );
  for (const x of [-1.3, 1.3]) {
    part(body, Shape.box, { ...dark, roughness: 0.3 }, { x, y: -0.72, z: -0.6, sx: 0.05, sy: 0.8, sz: 0.12 });
    part(body, Shape.sphere, dark, { x, y: -1.15, z: -0.6, sx: 0.2, sy: 0.52, sz: 0.52 });
  }
  const propeller = spawn(env, { Parent: { entity: body }, Transform: { z: -2.5 } });
  part(
    propeller,
    Shape.sphere,
    { r: 0.9, g: 0.9, b: 0.9, metallic: 1, roughness: 0.2 },
    { sx: 0.36, sy: 0.36, sz: 0.7 },
  );
  for (const y of [-0.6, 0.6]) part(propeller, Shape.sphere, dark, { y, sx: 0.17, sy: 1.15, sz: 0.04, qy: 0.4 * y });
  const blur = paint(64, (u, v, out) => {
    const radius = 2 * Math.hypot(u - 0.5, v - 0.5);
    out.set(radius > 0.88 ? [230, 190, 40] : [25, 25, 25]);
    out[3] = 255 * ramp(1, 0.95, radius);
  });
  part(
    propeller,
    Shape.quad,
    { ...painted, roughness: 1, opacity: 0.16, twoSided: 1 },
    { sx: 2.4, sy: 2.4 },
    { Textures: { color: env.addTexture(blur) } },
  );
  return { body, propeller };
}
