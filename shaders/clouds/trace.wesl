// Marches one ray for each block of the cloud buffer, through a different pixel of it each frame.
import package::common::frame::view_ray;
import package::common::maths::storable;
import package::common::noise::dither;
import package::sky::medium::eye_altitude;
import package::sky::veil::through_air;
import package::lighting::daylight::{cloud_shadow_map, daylight, scattering_table, transmittance_table};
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
  /// Shifts the dither from one visit of a pixel to the next.
  phase: f32,
  /// Frames since the history began.
  age: f32,
}

@group(1) @binding(0) var<uniform> data: TraceData;
@group(1) @binding(1) var haze: texture_3d<f32>;
@group(1) @binding(2) var color: texture_storage_2d<rgba16float, write>;
@group(1) @binding(3) var depths: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (any(id.xy >= textureDimensions(color))) { return; }
  let uv = (vec2f(id.xy) * data.block + data.offset + 0.5) / data.size;
  let direction = normalize(view_ray(uv));
  let jitter = fract(dither(vec2f(id.xy)) + data.phase);
  let cloud = march_clouds(transmittance_table, scattering_table, cloud_shadow_map, daylight.shadow, data.quality, eye_altitude(), direction, jitter);
  var seen = vec3f(0.0);
  if (cloud.opacity > 1e-5) { seen = cloud.opacity * through_air(haze, cloud.radiance / cloud.opacity, uv, direction.y, cloud.distance); }
  textureStore(color, id.xy, vec4f(storable(seen), cloud.opacity));
  textureStore(depths, id.xy, cloud.depths);
}
