// Finds, for each of many columns of each layer, the least bias on coverage that makes the column cloudy, and counts
// them in a histogram. Runs when a layer's shape changes.
import package::common::noise::hash3;
import package::clouds::field::{Layer, field};
import package::clouds::weather::weather_at;
import package::clouds::density::{base_noise, carve, erosion_at, filling, shape_margin, warps_at};

const COLUMNS = 4096;
const BINS = 256;
const LEAST_BIAS = -1.0;
const MOST_BIAS = 2.6;
const HEIGHTS = 24;

@group(1) @binding(0) var<storage, read_write> histogram: array<atomic<u32>>;

@compute @workgroup_size(64, 1)
fn main(@builtin(global_invocation_id) id: vec3u) {
  // With no offsets or cells, the result depends on the layer's shape alone, not on the camera, time or seed.
  let full = field.layers[id.y];
  let layer = Layer(full.base, full.thickness, 0.0, full.kind, full.frequency, full.extinction, full.feature_size, full.fibre, 0.0, 0.0, 0u,
    vec4f(), vec4f(), vec3f(), vec3f(), vec3f(), vec3f());
  let random = hash3(vec3u(id.x, 0u, 0u));
  let xz = (vec2f(vec2u(id.x & 63u, id.x >> 6u)) + random.xy) * 10.0 / layer.frequency;
  let weather = weather_at(layer, 0.0, vec3f(xz, 0.0));
  let warps = warps_at(layer, xz);
  let stride = weather.profile.w / HEIGHTS;
  var samples: array<vec2f, HEIGHTS>;
  for (var i = 0; i < HEIGHTS; i++) {
    let height = (f32(i) + random.z) * stride;
    let point = vec3f(xz, layer.base + height * layer.thickness);
    samples[i] = vec2f(base_noise(layer, warps, point), erosion_at(layer, warps, point, height, 0.0));
  }

  // A layer too thin ever to reach an optical depth of 1 counts from a tenth of the most that it could hold.
  let cloudy = min(1.0, 0.1 * layer.extinction * layer.thickness * weather.profile.w);
  var bin = 0u;
  for (var half = u32(BINS) >> 1u; half > 0u; half >>= 1u) {
    var biased = weather;
    biased.potential += mix(LEAST_BIAS, MOST_BIAS, f32(bin + half) / BINS);
    var depth = 0.0;
    for (var i = 0; i < HEIGHTS; i++) {
      let height = (f32(i) + random.z) * stride;
      depth += layer.extinction * filling(carve(layer, biased, shape_margin(samples[i].x, biased, height), height, samples[i].y));
    }
    if (depth * stride * layer.thickness <= cloudy) { bin += half; }
  }
  atomicAdd(&histogram[id.y * BINS + bin], 1u);
}
