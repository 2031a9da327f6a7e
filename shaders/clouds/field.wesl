// The cloud layers and the textures that shape them. Offsets place the camera in each drifting texture, already
// wrapped, so that lookups stay exact at any distance and time.

const MOST_LAYERS = 4;

struct Layer {
  base: f32,
  thickness: f32,
  /// The altitude above which this type has no cloud.
  ceiling: f32,
  kind: f32,
  extinction: f32,
  feature_size: f32,
  /// The share of the sky above that higher layers leave open.
  open_sky: f32,
  /// The large scale's offset, then the small one's.
  weather_offsets: vec4f,
  warp_offsets: vec4f,
  first_offset: vec3f,
  second_offset: vec3f,
  detail_offset: vec3f,
  fine_offset: vec3f,
}

struct FieldData {
  count: u32,
  layers: array<Layer, 4>,
}

@group(3) @binding(0) var<uniform> field: FieldData;
/// For each layer, what calibration adds to the weather's coverage.
@group(3) @binding(1) var<uniform> coverage_bias: vec4f;
@group(3) @binding(2) var weather_texture: texture_2d<f32>;
@group(3) @binding(3) var shape_texture: texture_3d<f32>;
@group(3) @binding(4) var detail_texture: texture_3d<f32>;
