// Finds, for each of many columns of each layer, the least bias on coverage that makes the column cloudy, and counts
// them in a histogram. Runs when a layer's shape changes.
import package::common::noise::hash3;
import package::clouds::field::field;
import package::clouds::weather::{maps_at, weather_from};
import package::clouds::density::{Noises, filling, noises_at, shape_of};

const COLUMNS = 4096;
const BINS = 256;
const LEAST_BIAS = -1.0;
const MOST_BIAS = 2.6;
const HEIGHTS = 24;

@group(1) @binding(0) var<storage, read_write> histogram: array<atomic<u32>>;

@compute @workgroup_size(64, 1)
fn main(@builtin(global_invocation_id) id: vec3u) {
  // With no offsets or cells, the result depends on the layer's shape alone, not on the camera, time or seed.
  var layer = field.layers[id.y];
  layer.cells = 0u;
  layer.weather_offsets = vec4f();
  layer.first_offset = vec3f();
  layer.second_offset = vec3f();
  layer.detail_offset = vec3f();
  let random = hash3(vec3u(id.x, 0u, 0u));
  let xz = (vec2f(vec2u(id.x & 63u, id.x >> 6u)) + random.xy) * 10.0 / layer.frequency;
  let maps = maps_at(layer, xz);
  let stride = (layer.calm_ceiling - layer.base) / HEIGHTS;
  var noises: array<Noises, HEIGHTS>;
  for (var i = 0; i < HEIGHTS; i++) {
    noises[i] = noises_at(layer, vec3f(xz, layer.base + (f32(i) + random.z) * stride), vec4f(1.0, 1.0, f32(1u - layer.sheer), 0.0));
  }
  // A layer too thin ever to reach an optical depth of 1 counts from a tenth of the most that it could hold.
  let cloudy = min(1.0, 0.1 * layer.extinction * stride * HEIGHTS);
  var bin = 0u;
  for (var half = u32(BINS) >> 1u; half > 0u; half >>= 1u) {
    let bias = mix(LEAST_BIAS, MOST_BIAS, f32(bin + half) / BINS);
    var depth = 0.0;
    for (var i = 0; i < HEIGHTS; i++) {
      let point = vec3f(xz, layer.base + (f32(i) + random.z) * stride);
      let sample = shape_of(layer, weather_from(layer, bias, maps, point), noises[i]);
      depth += layer.extinction * filling(sample.inside * sample.firmness);
    }
    if (depth * stride <= cloudy) { bin += half; }
  }
  atomicAdd(&histogram[id.y * BINS + bin], 1u);
}
