// Measures the cloud, sun and rain at each probe. It marches for itself, so it holds anywhere, at any tier.
import package::common::frame::frame;
import package::common::earth::horizon_mu;
import package::clouds::field::{coverage_bias, field};
import package::clouds::weather::rain_at;
import package::clouds::density::extinction_at;
import package::clouds::column::cloud_column;

/// Its (x, z) from the camera, and its altitude.
struct SensePoint { point: vec3f }

@group(1) @binding(0) var<storage, read> points: array<SensePoint>;
@group(1) @binding(1) var<storage, read_write> readings: array<vec4f>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= min(arrayLength(&points), arrayLength(&readings))) { return; }
  let point = points[id.x].point;
  var density = 0.0;
  for (var index = 0u; index < field.count; index++) {
    density += extinction_at(field.layers[index], coverage_bias[index], point, vec2f(1.0, 0.0));
  }
  let altitude = max(point.z, 0.0);
  var sun = 0.0;
  if (frame.sun.w > 0.0 && frame.sun.y > horizon_mu(altitude)) {
    sun = exp(-cloud_column(point.xy, altitude, frame.sun.xyz, vec2f(24.0, 64.0)).depth);
  }
  readings[id.x] = vec4f(density, sun, rain_at(point.xy, altitude), 0.0);
}
