// Which rays of the cloud buffer a frame marches, and in what order. A block is the pixels that one ray serves, and a
// tile is 8 × 8 blocks.
import package::common::frame::frame;
import package::clouds::ray::MarchQuality;

/// A ray is split into at most this many.
const PARTS = 3;

struct TraceData {
  @size(32) quality: MarchQuality,
  /// The cloud buffer's size, in pixels and in blocks.
  size: vec2f,
  blocks: vec2f,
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
  /// Tiles work in this many shifts, and this one is at work.
  shifts: u32,
  shift: u32,
  /// `PARTS`, or 1 when rays are never split.
  parts: u32,
}

/// Whether a block goes without a ray. Once its history has settled, its tile's shift is enough. Whole tiles rest
/// together, since a GPU runs a tile's rays as one.
fn rests(block: vec2u, shifts: u32, shift: u32, ages: vec4f) -> bool {
  return ages.z == 1.0 && ((block.x >> 3u) + (block.y >> 3u)) % shifts != shift;
}

/// The tile of a workgroup. Rays along the horizon take longest, so rows are launched outwards from it. In each row the
/// shift at work comes first, which spreads its tiles evenly over the GPU.
fn tile_of(group: vec3u, data: TraceData) -> vec2u {
  let rows = (u32(data.blocks.y) + 7u) >> 3u;
  let horizon = u32(f32(rows) * saturate(0.5 + 0.5 * frame.forward.y / (max(frame.up.y, 1e-3) * frame.tan_half.y)));
  let turn = group.z / data.shifts;
  let row = (horizon + select(turn >> 1u, rows - 1u - (turn >> 1u), (turn & 1u) == 1u)) % rows;
  return vec2u(data.shifts * group.x + (data.shift + group.z % data.shifts + (data.shifts - 1u) * row) % data.shifts, row);
}
