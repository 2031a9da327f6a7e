// Adds the water that hulls and splashes have pushed aside, soaks up what reaches the tiles' edges, and writes the
// heights, slopes and foam that are drawn.
import package::common::maths::TAU;
import package::water::fft::FFT_SIZE;
import package::water::wake::{FAR_TILE, NEAR_TILE};
import package::water::wake_advance::WakeStep;

/// A Gaussian part of a hull. Water rises where it now displaces, and falls where it did.
struct Blob {
  centre: vec2f,
  /// How far it has moved through the water.
  moved: vec2f,
  axis: vec2f,
  /// Standard deviations, along that axis and across it.
  radii: vec2f,
  /// Cubic metres, now and before.
  volumes: vec2f,
  foam: f32,
}

@group(1) @binding(0) var<uniform> data: WakeStep;
@group(1) @binding(1) var<storage, read> blobs: array<Blob>;
@group(1) @binding(2) var<storage, read> advanced: array<vec4f>;
@group(1) @binding(3) var<storage, read_write> field: array<vec4f>;
@group(1) @binding(4) var<storage, read_write> cells: array<vec4f>;

/// Metres of blur that keep each tile's sources within what its cells hold. The near tile takes the difference.
const BLUR = vec2f(0.16, 0.75);
/// Seconds for foam to thin by a factor of e.
const FOAM_LIFE = 5.0;

/// The transforms leave the field transposed, and reversed both ways.
fn advanced_at(cell: vec2i) -> vec4f {
  let wrapped = vec2u(-cell & vec2i(i32(FFT_SIZE) - 1));
  return advanced[wrapped.x * FFT_SIZE + wrapped.y];
}

fn on_axes(blob: Blob, offset: vec2f) -> vec2f {
  return vec2f(dot(offset, blob.axis), dot(offset, vec2f(-blob.axis.y, blob.axis.x)));
}

fn raised(blob: Blob, offset: vec2f, blur: f32) -> f32 {
  let variance = blob.radii * blob.radii + blur * blur;
  let now = on_axes(blob, offset);
  let before = on_axes(blob, offset + blob.moved);
  let bells = exp(-0.5 * vec2f(dot(now, now / variance), dot(before, before / variance)));
  return dot(bells, blob.volumes * vec2f(1.0, -1.0)) * inverseSqrt(variance.x * variance.y) / TAU;
}

/// Writes a cell of one tile, and returns its field. `around` holds the heights east, south, west and north of it.
fn stir(tile: u32, cell: vec2u, value: vec2f, around: vec4f) -> vec2f {
  let width = select(NEAR_TILE, FAR_TILE, tile == 1u);
  let turns = fract(vec2f(cell) / f32(FFT_SIZE) - select(data.eye.xy, data.eye.zw, tile == 1u) + 0.5) - 0.5;
  let edge = max(abs(turns.x), abs(turns.y));
  let known = f32(edge < 0.495 - data.travel / width);
  let texel = width / f32(FFT_SIZE);
  let slope = known * (around.xy - around.zw) / (2.0 * texel);
  let index = (tile * FFT_SIZE + cell.y) * FFT_SIZE + cell.x;
  // Steep ripples break.
  var foam = max(known * cells[index].w * exp(-abs(data.elapsed) / FOAM_LIFE), known * saturate(3.0 * length(slope) - 0.6) * saturate(8.0 * value.x));
  var rise = 0.0;
  for (var i = 0u; i < data.blobs; i++) {
    let blob = blobs[i];
    let offset = turns * width - blob.centre;
    let reach = 4.0 * (max(blob.radii.x, blob.radii.y) + BLUR.y) + abs(blob.moved.x) + abs(blob.moved.y);
    if (dot(offset, offset) > reach * reach) { continue; }
    let broad = raised(blob, offset, BLUR.y);
    rise += select(raised(blob, offset, BLUR.x) - broad, broad, tile == 1u);
    // Foam lies all along the way that it has come.
    let along = saturate(-dot(offset, blob.moved) / (dot(blob.moved, blob.moved) + 1e-9));
    let off = on_axes(blob, offset + along * blob.moved) / (1.7 * blob.radii + 0.4 * texel);
    foam = max(foam, blob.foam * exp(-dot(off, off) * dot(off, off)));
  }
  cells[index] = vec4f(known * value.x, slope, foam);
  return known * value * exp(-6.0 * abs(data.elapsed) * smoothstep(0.38, 0.5, edge)) + vec2f(rise, 0.0);
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let cell = vec2i(id.xy);
  let here = advanced_at(cell);
  let around = transpose(mat4x4f(advanced_at(cell + vec2i(1, 0)), advanced_at(cell + vec2i(0, 1)), advanced_at(cell - vec2i(1, 0)), advanced_at(cell - vec2i(0, 1))));
  field[id.y * FFT_SIZE + id.x] = vec4f(stir(0u, id.xy, here.xy, around[0]), stir(1u, id.xy, here.zw, around[2]));
}
