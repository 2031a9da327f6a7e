// Marches one ray for each block of the cloud buffer, through a different pixel of it each frame.
// The pass lasts as long as its longest march. So a ray that has run short of steps is split from then on, where it
// did, and another thread marches on from there. Each part of a ray has its own layer.
import package::common::frame::view_ray;
import package::common::maths::storable;
import package::common::noise::hash3;
import package::sky::medium::eye_altitude;
import package::sky::veil::through_air;
import package::lighting::daylight::{cloud_shadow_map, daylight, transmittance_table};
import package::clouds::march::march_clouds;
import package::clouds::ray::Ray;
import package::clouds::schedule::{PARTS, TraceData, rests, tile_of};

@group(1) @binding(0) var<uniform> data: TraceData;
@group(1) @binding(1) var haze: texture_3d<f32>;
@group(1) @binding(2) var color: texture_storage_2d_array<rgba16float, write>;
@group(1) @binding(3) var depths: texture_storage_2d_array<rgba16float, write>;
@group(1) @binding(4) var scattering_table: texture_2d<f32>;
@group(1) @binding(5) var previous_ages: texture_2d<f32>;
/// For each block, the distance at which each part of its ray ends.
@group(1) @binding(6) var<storage, read> previous_splits: array<f32>;
@group(1) @binding(7) var<storage, read_write> splits: array<f32>;

/// Metres beyond which a ray is not split, and how fast a split moves out while the part before it has steps to spare.
const UNSPLIT = 3e6;
const SPLIT_GROWTH = 1.03;

@compute @workgroup_size(8, 8)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) local: vec3u) {
  let id = 8u * tile_of(group, data) + local.xy;
  if (any(vec2f(id) >= data.blocks)) { return; }
  let part = group.y;
  let first = (id.y * u32(data.blocks.x) + id.x) * data.parts;
  // Most threads have nothing to do, so they read all that tells them so at once.
  let kept = select(vec2f(UNSPLIT), vec2f(previous_splits[first], previous_splits[first + 1u]), data.follows == 1u);
  let second = max(kept.x, kept.y);
  let ends = select(select(vec2f(0.0, kept.x), vec2f(kept.x, second), part == 1u), vec2f(second, UNSPLIT), part == 2u);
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
    let cloud = march_clouds(transmittance_table, scattering_table, cloud_shadow_map, daylight.shadow, Ray(eye_altitude(), direction, ends, data.follows == 1u && part + 1u < PARTS, jitter, quality));
    if (cloud.hurried_from > 0.0) { split = cloud.hurried_from; }
    if (cloud.opacity < 1e-5) { continue; }
    light += cloud.opacity * vec4f(through_air(haze, cloud.radiance / cloud.opacity, uv, direction.y, cloud.distance), 1.0);
    where_along += cloud.depths;
  }
  splits[first + part] = split;
  textureStore(color, id, part, vec4f(storable(light.rgb / data.rays), light.a / data.rays));
  textureStore(depths, id, part, where_along / data.rays);
}
