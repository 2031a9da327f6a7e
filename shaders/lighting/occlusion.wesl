// Ambient occlusion at half size, from the horizon that the depth buffer shows in four directions. The directions
// repeat every 3 × 3 texels, so that the mean of nine is smooth, and needs no history.
import package::common::frame::{frame, depth_at, on_screen, outside, pixel_uv, surface_position};
import package::common::maths::TAU;
import package::geometry::surface::unpack_normal;

@group(1) @binding(0) var surfaces: texture_2d<u32>;
@group(1) @binding(1) var depths: texture_depth_2d;
@group(1) @binding(2) var output: texture_storage_2d<r32uint, write>;

/// How far it looks: a share of the picture's height, and at most some metres.
const SCREEN_REACH = 0.1;
const LONGEST_REACH = 6.0;

/// Twice the cosine-weighted sky between the eye and a horizon, for a normal that leans so (Jimenez et al. 2016).
fn sky_within(cosine: f32, lean: vec2f) -> f32 {
  let squared = saturate(1.0 - cosine * cosine);
  return lean.x * (acos(clamp(cosine, -1.0, 1.0)) - cosine * sqrt(squared)) + lean.y * squared;
}

@compute @workgroup_size(16, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let pixel = 2u * id.xy;
  let depth = depth_at(depths, pixel);
  if (outside(pixel)) { return; }
  var hidden = 0.0;
  if (depth > 0.0) {
    let position = surface_position(pixel, depth);
    let normal = unpack_normal(textureLoad(surfaces, pixel, 0).x);
    let pixel_size = 2.0 * frame.tan_half.y * frame.near / (depth * frame.size.y);
    let reach = min(SCREEN_REACH * frame.size.y * pixel_size, LONGEST_REACH);
    let turn = f32(id.x % 3u + id.y % 3u * 3u) / 9.0;
    let view = -normalize(position);
    var whole = 1e-6;
    for (var spoke = 0.0; spoke < 4.0; spoke += 1.0) {
      let angle = TAU * (spoke + turn) / 4.0;
      let way = vec2f(cos(angle), sin(angle));
      // Angles are from the eye, in the half plane of this spoke.
      let outward = normalize(cross(view, cross(way.x * frame.right - way.y * frame.up, view)));
      let lean = vec2f(dot(normal, outward), max(dot(normal, view), 1e-3));
      let open = -lean.x / length(lean);
      var horizon = open;
      for (var i = fract(4.0 * turn + 0.25 * spoke); i < 3.0; i += 1.0) {
        let uv = pixel_uv(pixel) + way * (1.5 + i * i * reach / (9.0 * pixel_size)) / frame.size;
        if (!on_screen(uv)) { break; }
        let other = vec2u(uv * frame.size);
        let offset = surface_position(other, max(depth_at(depths, other), 1e-3 * depth)) - position;
        let apart = length(offset) + 1e-3 * reach;
        // Neither what is far in front counts, nor what barely rises from the surface's own plane.
        let counts = saturate(3.0 - apart / reach) * saturate(8.0 * dot(offset, normal) / apart - 0.4);
        horizon = max(horizon, mix(open, dot(offset, view) / apart, counts));
      }
      whole += sky_within(open, lean);
      hidden += sky_within(open, lean) - sky_within(horizon, lean);
    }
    hidden = saturate(hidden / whole);
  }
  textureStore(output, id.xy, vec4u((bitcast<u32>(depth) & 0xffffff00u) | u32(255.0 * hidden)));
}

/// The share of the sky that a pixel sees, from the nine texels around it that lie at about its depth.
fn openness(map: texture_2d<u32>, pixel: vec2u, depth: f32) -> f32 {
  let last = vec2i(textureDimensions(map)) - 1;
  if (last.x == 0) { return 1.0; }
  var sum = vec2f(0.0, 1e-3);
  for (var i = 0; i < 9; i++) {
    let bits = textureLoad(map, clamp(vec2i(pixel / 2u) + vec2i(i % 3, i / 3) - 1, vec2i(0), last), 0).x;
    sum += vec2f(f32(bits & 255u) / 255.0, 1.0) * saturate(1.5 - 25.0 * abs(bitcast<f32>(bits) / depth - 1.0));
  }
  return 1.0 - sum.x / sum.y;
}
