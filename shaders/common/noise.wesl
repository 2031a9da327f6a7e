// Hashes and tiling noises. Each takes a position in tiles, and the number of cells across one tile.
import package::common::maths::TAU;

/// pcg3d (Jarzynski and Olano 2020), as three numbers from 0 up to 1.
fn hash3(key: vec3u) -> vec3f {
  var v = key * 1664525u + 1013904223u;
  v.x += v.y * v.z; v.y += v.z * v.x; v.z += v.x * v.y;
  v ^= v >> vec3u(16u);
  v.x += v.y * v.z; v.y += v.z * v.x; v.z += v.x * v.y;
  return vec3f(v >> vec3u(8u)) / 16777216.0;
}

fn cell_hash(cell: vec3f, cells: vec3f, salt: u32) -> vec3f {
  // The half keeps an inexact division from landing on the wrong side of a whole number.
  return hash3(vec3u(cell - cells * floor((cell + 0.5) / cells)) + salt * 1024u);
}

/// Gradient noise in x, and its exact derivative by the position in yz.
fn stretched_noise(tile: vec2f, cells: vec2f, salt: u32) -> vec3f {
  let cell = floor(tile * cells);
  let f = tile * cells - cell;
  let ease = f * f * f * (f * (6.0 * f - 15.0) + 10.0);
  let ease_slope = 30.0 * f * f * (f - 1.0) * (f - 1.0);
  var sum = vec3f(0.0);
  for (var i = 0u; i < 4u; i++) {
    let corner = vec2f(vec2u(i & 1u, i >> 1u));
    let angle = TAU * cell_hash(vec3f(cell + corner, 0.0), vec3f(cells, 1.0), salt).x;
    let gradient = vec2f(cos(angle), sin(angle));
    let value = dot(gradient, f - corner);
    let weight = mix(1.0 - ease, ease, corner);
    let weight_slope = (2.0 * corner - 1.0) * ease_slope;
    sum += vec3f(value, gradient) * weight.x * weight.y + vec3f(0.0, value * weight_slope * weight.yx);
  }
  return vec3f(sum.x, sum.yz * cells);
}

fn gradient_noise_2d(tile: vec2f, cells: f32, salt: u32) -> vec3f {
  return stretched_noise(tile, vec2f(cells), salt);
}

/// Perlin's noise, roughly from −0.6 to 0.6.
fn gradient_noise_3d(tile: vec3f, cells: f32, salt: u32) -> f32 {
  let cell = floor(tile * cells);
  let f = tile * cells - cell;
  let ease = f * f * f * (f * (6.0 * f - 15.0) + 10.0);
  var sum = 0.0;
  for (var i = 0u; i < 8u; i++) {
    let corner = vec3f(vec3u(i & 1u, (i >> 1u) & 1u, i >> 2u));
    let weight = mix(1.0 - ease, ease, corner);
    sum += dot(2.0 * cell_hash(cell + corner, vec3f(cells), salt) - 1.0, f - corner) * weight.x * weight.y * weight.z;
  }
  return sum;
}

/// Inverted Worley noise: round heaps that are 1 at their centres and meet in creases. Its mean is near 0.5.
fn billows(tile: vec3f, cells: f32, salt: u32) -> f32 {
  let cell = floor(tile * cells);
  let f = tile * cells - cell;
  var nearest = 1.0;
  for (var i = 0u; i < 27u; i++) {
    let offset = vec3f(vec3u(i % 3u, (i / 3u) % 3u, i / 9u)) - 1.0;
    let to_point = offset + cell_hash(cell + offset, vec3f(cells), salt) - f;
    nearest = min(nearest, dot(to_point, to_point));
  }
  return 1.0 - sqrt(nearest);
}

/// Jimenez's interleaved gradient noise: neighbouring pixels get very different values.
fn dither(pixel: vec2f) -> f32 {
  return fract(52.9829189 * fract(dot(pixel, vec2f(0.06711056, 0.00583715))));
}
