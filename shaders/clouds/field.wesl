// The cloud layers and the textures that shape them. Offsets place the camera in each drifting texture, already
// wrapped, so that lookups stay exact at any distance and time.

const MOST_LAYERS = 4;

struct Layer {
  base: f32,
  /// 1 over the metres from its base to its top.
  per_height: f32,
  /// The altitude above which it has no cloud, and the same away from storms.
  ceiling: f32,
  calm_ceiling: f32,
  /// The height profile's two ramps, each as a scale and an offset on the height.
  ramps: vec4f,
  /// How much the large and the small reading of the weather map vary its coverage.
  relief: vec2f,
  /// How much coverage is lost on the way to the top, which rounds clouds into domes.
  taper: f32,
  /// 0 for a smooth sheet, and 1 for heaped cloud.
  heaped: f32,
  /// Tiles of feature size for each metre, along x and z. Fibres stretch the first.
  frequency: vec2f,
  extinction: f32,
  feature_size: f32,
  fibre: f32,
  precipitation: f32,
  /// The share of the sky's light that higher layers leave it.
  open_sky: f32,
  /// How many of the cells act on it. Clearings come first, since storms act on the lowest layer only.
  cells: u32,
  /// The large scale's offset, then the small one's.
  weather_offsets: vec4f,
  /// The same for the strands of a cirrus.
  strand_offsets: vec4f,
  billow_offset: vec3f,
  /// 1 if it is so thin that all its depth shows at once.
  sheer: u32,
  first_offset: vec3f,
  second_offset: vec3f,
  detail_offset: vec3f,
  fine_offset: vec3f,
}

/// A local storm or clearing.
struct Cell {
  centre: vec2f,
  radius: f32,
  /// From −1 for a clearing to 1 for a storm.
  strength: f32,
  /// The metres from the base of a storm's tower to its top.
  tall: f32,
  /// The tower's width, as a share of a full-grown one's.
  girth: f32,
  /// Its radius and height in feature sizes, which set how steeply coverage rises into it.
  slopes: vec2f,
}

struct FieldData {
  count: u32,
  /// The altitude under which rain is drawn, or 0 when none falls.
  rain_top: f32,
  /// 1 when no layer rains by itself.
  storms_only: u32,
  layers: array<Layer, 4>,
  cells: array<Cell, 16>,
}

@group(3) @binding(0) var<uniform> field: FieldData;
/// For each layer, what calibration adds to the weather's coverage.
@group(3) @binding(1) var<uniform> coverage_bias: vec4f;
@group(3) @binding(2) var weather_texture: texture_2d<f32>;
@group(3) @binding(3) var shape_texture: texture_3d<f32>;
@group(3) @binding(4) var detail_texture: texture_3d<f32>;
@group(3) @binding(5) var strand_texture: texture_2d<f32>;
