// Marches one ray for each block of the cloud buffer, through a different pixel of it each frame.
import package::common::frame::view_ray;
import package::common::maths::storable;
import package::common::noise::dither;
import package::sky::medium::eye_altitude;
import package::sky::veil::through_air;
import package::lighting::daylight::{cloud_shadow_map, daylight, transmittance_table};
import package::clouds::march::{MarchQuality, march_clouds};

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
}

@group(1) @binding(0) var<uniform> data: TraceData;
@group(1) @binding(1) var haze: texture_3d<f32>;
@group(1) @binding(2) var color: texture_storage_2d<rgba16float, write>;
@group(1) @binding(3) var depths: texture_storage_2d<rgba16float, write>;
@group(1) @binding(4) var scattering_table: texture_2d<f32>;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (any(id.xy >= textureDimensions(color))) { return; }
  let uv = (vec2f(id.xy) * data.block + data.offset + 0.5) / data.size;
  let direction = normalize(view_ray(uv));
  let noise = vec2f(dither(vec2f(id.xy)), dither(vec2f(id.yx) * vec2f(3.0, 7.0))) + data.phase;
  var light = vec4f(0.0);
  var where_along = vec4f(0.0);
  for (var i = 0.0; i < data.rays; i += 1.0) {
    let jitter = fract(noise + i * vec2f(1.0 / data.rays, 0.618034));
    let cloud = march_clouds(transmittance_table, scattering_table, cloud_shadow_map, daylight.shadow, data.quality, eye_altitude(), direction, jitter);
    if (cloud.opacity < 1e-5) { continue; }
    light += cloud.opacity * vec4f(through_air(haze, cloud.radiance / cloud.opacity, uv, direction.y, cloud.distance), 1.0);
    where_along += cloud.depths;
  }
  textureStore(color, id.xy, vec4f(storable(light.rgb / data.rays), light.a / data.rays));
  textureStore(depths, id.xy, where_along / data.rays);
}
