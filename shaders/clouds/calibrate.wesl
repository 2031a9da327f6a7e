// Reads off the survey the bias at which each layer's share of cloudy columns equals its coverage.
import package::clouds::survey::{BINS, COLUMNS, LEAST_BIAS, MOST_BIAS};

struct Coverages { wanted: vec4f }

@group(1) @binding(0) var<uniform> coverages: Coverages;
@group(1) @binding(1) var<storage, read> counts: array<u32>;
@group(1) @binding(2) var<storage, read_write> biases: array<f32, 4>;

@compute @workgroup_size(4)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let coverage = coverages.wanted[id.x];
  var remaining = coverage * COLUMNS;
  var bins = 0.0;
  for (var bin = 0u; bin < BINS && remaining > 0.0; bin++) {
    let count = f32(counts[id.x * BINS + bin]);
    bins += min(remaining / max(count, 1e-6), 1.0);
    remaining -= count;
  }
  // Towards 1 the last thin places thicken too, and towards 0 the last clouds, rarer than the survey, dissolve.
  let ends = 0.4 * smoothstep(0.9, 1.0, coverage) - 0.25 * (1.0 - smoothstep(0.0, 0.01, coverage));
  biases[id.x] = mix(LEAST_BIAS, MOST_BIAS, bins / BINS) + ends;
}
