// Blurs the probe over the whole sphere, with the ground below. Slices 0 to 2 are ever wider reflection lobes, 3 is
// the cosine lobe, and 4 is the cosine lobe of a clear sky. Each texel sums a 32 × 8 copy of the sky in full.
import package::common::frame::{frame, panoramic};
import package::common::maths::{PI, TAU, storable};
import package::common::panorama::{direction_at, row_rise, table_coordinate};
import package::sky::medium::GROUND_ALBEDO;
import package::sky::tables::light_transmittance;

struct PrefilterData { cover: f32 }

@group(1) @binding(0) var<uniform> data: PrefilterData;
@group(1) @binding(1) var probe: texture_2d_array<f32>;
@group(1) @binding(2) var transmittance: texture_2d<f32>;
@group(1) @binding(3) var output: texture_storage_3d<rgba16float, write>;

/// Concentrations of the lobes, for GGX widths of 0.1, 0.2 and 0.4.
const CONCENTRATION = vec3f(50.0, 12.5, 3.1);

/// A direction, and its solid angle.
var<workgroup> cells: array<vec4f, 256>;
var<workgroup> cloudy: array<vec3f, 256>;
var<workgroup> clear: array<vec3f, 256>;

fn shrink(cell: vec2u) {
  let rows = f32(textureDimensions(probe).y);
  var mean = array(vec3f(0.0), vec3f(0.0));
  for (var i = 0u; i < 16u; i++) {
    let unit = (vec2f(cell) + (vec2f(vec2u(i & 3u, i >> 2u)) + 0.5) / 4.0) / vec2f(32.0, 8.0);
    let uv = vec2f(unit.x, table_coordinate(unit.y, rows));
    mean[0] += textureSampleLevel(probe, panoramic, uv, 0, 0.0).rgb / 16.0;
    mean[1] += textureSampleLevel(probe, panoramic, uv, 1, 0.0).rgb / 16.0;
  }
  let low = row_rise(f32(cell.y) / 8.0);
  let high = row_rise(f32(cell.y + 1u) / 8.0);
  let index = cell.y * 32u + cell.x;
  cells[index] = vec4f(direction_at((f32(cell.x) + 0.5) / 32.0, 0.5 * (low + high)), (high - low) * TAU / 32.0);
  cloudy[index] = mean[0];
  clear[index] = mean[1];
}

@compute @workgroup_size(32, 8)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_id) local: vec3u) {
  shrink(local.xy);
  workgroupBarrier();
  let size = textureDimensions(output);
  let row = 2.0 * f32(id.y) / f32(size.y - 1u) - 1.0;
  let direction = direction_at((f32(id.x) + 0.5) / f32(size.x), sign(row) * row_rise(abs(row)));

  var lobes = mat4x3f();
  var above = vec4f(0.0);
  var below = vec4f(0.0);
  var clear_lobe = vec3f(0.0);
  var on_ground = vec3f(0.0);
  var clear_on_ground = vec3f(0.0);
  for (var i = 0u; i < 256u; i++) {
    let cell = cells[i];
    let cosine = dot(direction, cell.xyz);
    let mirrored = cosine - 2.0 * direction.y * cell.y;
    let weight = vec4f(exp(CONCENTRATION * (cosine - 1.0)), max(cosine, 0.0)) * cell.w;
    let sky = cloudy[i];
    lobes += mat4x3f(sky * weight.x, sky * weight.y, sky * weight.z, sky * weight.w);
    clear_lobe += clear[i] * weight.w;
    above += weight;
    below += vec4f(exp(CONCENTRATION * (mirrored - 1.0)), max(mirrored, 0.0)) * cell.w;
    on_ground += sky * cell.y * cell.w;
    clear_on_ground += clear[i] * cell.y * cell.w;
  }
  let sunlight = frame.key.w * saturate(frame.key.y) * light_transmittance(transmittance, 0.0, frame.key.y);
  let ground = GROUND_ALBEDO / PI * (on_ground + sunlight * (1.0 - data.cover));
  for (var slice = 0u; slice < 4u; slice++) {
    let color = (lobes[slice] + ground * below[slice]) / (above[slice] + below[slice]);
    textureStore(output, vec3u(id.xy, slice), vec4f(storable(color), 1.0));
  }
  let clear_ground = GROUND_ALBEDO / PI * (clear_on_ground + sunlight);
  textureStore(output, vec3u(id.xy, 4u), vec4f(storable((clear_lobe + clear_ground * below.w) / (above.w + below.w)), 1.0));
}
