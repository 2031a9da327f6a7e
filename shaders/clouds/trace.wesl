// Marches one ray for each block of the cloud buffer, through a different pixel of it each frame.
import package::common::frame::view_ray;
import package::common::maths::storable;
import package::sky::medium::eye_altitude;
import package::sky::veil::through_air;
import package::lighting::daylight::{cloud_shadow_map, daylight, transmittance_table};
import package::clouds::march::march_clouds;
import package::clouds::ray::{MarchQuality, Ray};

struct TraceData {
  quality: MarchQuality,
  /// The cloud buffer's size.
  size: vec2f,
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
  /// Which half of the tiles may rest in this frame: 0 or 1, or 2 for neither.
  resting: u32,
}

/// Whether a block goes without a ray. Once its history has settled, every other frame's is enough. Whole tiles rest
/// together, since a GPU runs a tile's rays as one.
fn rests(block: vec2u, resting: u32, ages: vec4f) -> bool {
  return ages.z == 1.0 && (((block.x ^ block.y) >> 3u) & 1u) == resting;
}

@group(1) @binding(0) var<uniform> data: TraceData;
@group(1) @binding(1) var haze: texture_3d<f32>;
@group(1) @binding(2) var color: texture_storage_2d<rgba16float, write>;
@group(1) @binding(3) var depths: texture_storage_2d<rgba16float, write>;
@group(1) @binding(4) var scattering_table: texture_2d<f32>;
@group(1) @binding(5) var previous_ages: texture_2d<f32>;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (any(id.xy >= textureDimensions(color)) || rests(id.xy, data.resting, textureLoad(previous_ages, id.xy, 0))) { return; }
  let pixel = vec2f(id.xy) * data.block + data.offset;
  let uv = (pixel + 0.5) / data.size;
  let direction = normalize(view_ray(uv));
  // A pixel and its four neighbours, which the reconstruction blends, each fall in another fifth of the range.
  let noise = mat2x2f(0.407, 0.191, 0.213, -0.394) * pixel + data.phase;
  var light = vec4f(0.0);
  var where_along = vec4f(0.0);
  for (var i = 0.0; i < data.rays; i += 1.0) {
    let jitter = fract(noise + i * vec2f(1.0 / data.rays, 0.618034));
    let cloud = march_clouds(transmittance_table, scattering_table, cloud_shadow_map, daylight.shadow, Ray(eye_altitude(), direction, jitter, data.quality));
    if (cloud.opacity < 1e-5) { continue; }
    light += cloud.opacity * vec4f(through_air(haze, cloud.radiance / cloud.opacity, uv, direction.y, cloud.distance), 1.0);
    where_along += cloud.depths;
  }
  textureStore(color, id.xy, vec4f(storable(light.rgb / data.rays), light.a / data.rays));
  textureStore(depths, id.xy, where_along / data.rays);
}
