import { expect, test } from 'vitest';
import { piecesOf } from '../../engine/build/link.ts';
import { shorten } from '../../engine/build/pack.ts';
import { codeOf as readable } from '../../shaders/generated/code.ts';
import { codeOf as packed } from '../../shaders/generated/packed-code.ts';
import { device } from '../support/gpu.ts';

test('names are shortened, but not those that WGSL owns', () => {
  const pieces = [
    'const HALF = 0.5;',
    'struct Ray { position: vec3f, x: f32 }',
    'fn reach(@builtin(position) ray: Ray) -> f32 { let length = length(ray.position.xy); return length - HALF - -2.0 * ray.x; }',
  ];
  expect(shorten(piecesOf(pieces.join('\n')))).toEqual([
    '',
    'struct A{A:vec3f,x:f32}',
    'fn B(@builtin(position)a:A)->f32{let b=length(a.A.xy);return b-.5 - -2.*a.x;}',
  ]);
});

test('every shader still compiles once it is packed, with the same entry points and bindings', async () => {
  const outline = (code) =>
    (code.replaceAll(' ', '').match(/@(compute|vertex|fragment|group\(\d\)@binding\(\d+\))/g) ?? []).sort((a, b) =>
      a.localeCompare(b),
    );
  let shader = 0;
  for (; readable(shader); shader++) {
    const { messages } = await device.createShaderModule({ code: packed(shader) }).getCompilationInfo();
    expect(messages.map(({ message }) => `${shader}: ${message}`)).toEqual([]);
    expect(outline(packed(shader))).toEqual(outline(readable(shader)));
  }
  expect(shader).toBeGreaterThan(30);
});
