// Marches one ray for each block of the cloud buffer, through a different pixel of it each frame.
// The pass lasts as long as its longest march. So a ray that has run short of steps is split from then on, where it
// did, and another thread marches on from there. Each part of a ray has its own layer.
import package::common::frame::{frame, view_ray};
import package::common::maths::storable;
import package::common::noise::hash3;
import package::sky::medium::eye_altitude;
import package::sky::veil::through_air;
import package::lighting::daylight::{cloud_shadow_map, daylight, transmittance_table};
import package::clouds::march::march_clouds;
import package::clouds::ray::{MarchQuality, Ray};

struct TraceData {
  @size(32) quality: MarchQuality,
  /// The cloud buffer's size, in pixels and in blocks.
  size: vec2f,
  blocks: vec2f,
  /// This frame's pixel within each block.
  offset: vec2f,
  /// How far the clouds have drifted since the last frame.
  drifted: vec2f,
  block: f32,
  /// Rays that are averaged for each pixel.
  rays: f32,
  /// Shifts the dither from one visit of a pixel to the next.
  phase: vec2f,
  /// 0 when the last frame's buffer is of no use.
  follows: u32,
  /// Tiles work in this many shifts, and this one is at work.
  shifts: u32,
  shift: u32,
  /// `PARTS`, or 1 when rays are never split.
  parts: u32,
}

/// Whether a block goes without a ray. Once its history has settled, its tile's shift is enough. Whole tiles rest
/// together, since a GPU runs a tile's rays as one.
fn rests(block: vec2u, shifts: u32, shift: u32, ages: vec4f) -> bool {
  return ages.z == 1.0 && ((block.x >> 3u) + (block.y >> 3u)) % shifts != shift;
}

@group(1) @binding(0) var<uniform> data: TraceData;
@group(1) @binding(1) var haze: texture_3d<f32>;
@group(1) @binding(2) var color: texture_storage_2d_array<rgba16float, write>;
@group(1) @binding(3) var depths: texture_storage_2d_array<rgba16float, write>;
@group(1) @binding(4) var scattering_table: texture_2d<f32>;
@group(1) @binding(5) var previous_ages: texture_2d<f32>;
/// For each block, the distance at which each part of its ray ends.
@group(1) @binding(6) var<storage, read> previous_splits: array<f32>;
@group(1) @binding(7) var<storage, read_write> splits: array<f32>;

const PARTS = 3;
/// Metres beyond which a ray is not split, and how fast a split moves out while the part before it has steps to spare.
const UNSPLIT = 3e6;
const SPLIT_GROWTH = 1.07;
/// It moves faster while that part hides all the rest.
const HIDDEN_GROWTH = 1.4;

/// The tile of a workgroup. Rays along the horizon take longest, so rows are launched outwards from it. In each row the
/// shift at work comes first, which spreads its tiles evenly over the GPU.
fn tile_of(group: vec3u, rows: u32) -> vec2u {
  let horizon = u32(f32(rows) * saturate(0.5 + 0.5 * frame.forward.y / (max(frame.up.y, 1e-3) * frame.tan_half.y)));
  let turn = group.z / data.shifts;
  let row = (horizon + select(turn >> 1u, rows - 1u - (turn >> 1u), (turn & 1u) == 1u)) % rows;
  return vec2u(data.shifts * group.x + (data.shift + group.z % data.shifts + (data.shifts - 1u) * row) % data.shifts, row);
}

@compute @workgroup_size(8, 8)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) local: vec3u) {
  let id = 8u * tile_of(group, (u32(data.blocks.y) + 7u) >> 3u) + local.xy;
  if (any(vec2f(id) >= data.blocks)) { return; }
  let part = group.y;
  let first = (id.y * u32(data.blocks.x) + id.x) * data.parts;
  var ends = vec2f(0.0);
  for (var i = 0u; i <= part; i++) {
    ends = vec2f(ends.y, max(ends.y, select(UNSPLIT, previous_splits[first + i], data.follows == 1u && i + 1u < PARTS)));
  }
  if (rests(id, data.shifts, data.shift, textureLoad(previous_ages, id, 0))) {
    splits[first + part] = ends.y;
    return;
  }
  let pixel = vec2f(id) * data.block + data.offset;
  let uv = (pixel + 0.5) / data.size;
  let direction = normalize(view_ray(uv));
  // A pixel and its four neighbours, which the reconstruction blends, each fall in another fifth of the range.
  // The hash places each within its fifth, or ripples would show.
  let noise = mat2x2f(0.4, 0.2, 0.2, -0.4) * pixel + 0.2 * hash3(vec3u(vec2u(pixel), 0u)).xy + data.phase;
  // What is far behind other cloud shows less of its depth.
  var quality = data.quality;
  if (part > 0u) { quality.points = 2.0; }
  var light = vec4f(0.0);
  var where_along = vec4f(0.0);
  var split = min(SPLIT_GROWTH * ends.y, UNSPLIT);
  for (var i = 0.0; i < data.rays && ends.x < ends.y; i += 1.0) {
    let jitter = fract(noise + i * vec2f(1.0 / data.rays, 0.618034));
    let cloud = march_clouds(transmittance_table, scattering_table, cloud_shadow_map, daylight.shadow, Ray(eye_altitude(), direction, ends, jitter, quality));
    if (cloud.opacity == 1.0) { split = min(HIDDEN_GROWTH * split, UNSPLIT); }
    if (cloud.hurried_from > 0.0) { split = cloud.hurried_from; }
    if (cloud.opacity < 1e-5) { continue; }
    light += cloud.opacity * vec4f(through_air(haze, cloud.radiance / cloud.opacity, uv, direction.y, cloud.distance), 1.0);
    where_along += cloud.depths;
  }
  splits[first + part] = split;
  textureStore(color, id, part, vec4f(storable(light.rgb / data.rays), light.a / data.rays));
  textureStore(depths, id, part, where_along / data.rays);
}
