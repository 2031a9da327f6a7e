// One mip of the tiling ripple map: the normal of (−K ∇h, 1) in rgb, with code 128 exactly flat, and foam patchiness
// in alpha. Every mip is this same sum, less the octaves whose cells are under two of its texels.
import package::common::noise::gradient_noise_2d;

const RIPPLE_OCTAVES = 3;
const RIPPLE_CELLS = 16.0;
/// The rms gradient of one octave, per cell, measured from `gradient_noise_2d`.
const NOISE_SLOPE = 0.888;

struct NormalMapData { rms_slope: f32 }

@group(1) @binding(0) var<uniform> data: NormalMapData;
@group(1) @binding(1) var output: texture_storage_2d<rgba8unorm, write>;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let size = textureDimensions(output);
  if (any(id.xy >= size)) { return; }
  let tile = (vec2f(id.xy) + 0.5) / vec2f(size);
  let most_cells = 0.5 * f32(size.x);

  var gradient = vec2f(0.0);
  for (var octave = 0u; octave < RIPPLE_OCTAVES; octave++) {
    let cells = RIPPLE_CELLS * f32(1u << octave);
    if (cells <= most_cells) { gradient += gradient_noise_2d(tile, cells, 50u + octave).yz / cells; }
  }
  var patchiness = 0.0;
  for (var octave = 0u; octave < 4u; octave++) {
    let cells = f32(4u << octave);
    if (cells <= most_cells) { patchiness += gradient_noise_2d(tile, cells, 60u + octave).x * 4.0 / cells; }
  }
  let normal = normalize(vec3f(-gradient * data.rms_slope / (NOISE_SLOPE * sqrt(f32(RIPPLE_OCTAVES))), 1.0));
  // The fbm is divided by all four weights on every mip, so that its contrast does not grow with distance.
  textureStore(output, id.xy, vec4f((128.0 + 127.0 * normal) / 255.0, 0.5 + 2.5 * 0.5 * patchiness / 1.875));
}
