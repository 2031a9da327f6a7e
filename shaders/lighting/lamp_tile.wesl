// Narrows the lamp lists to those that reach the box around one workgroup's surfaces. Its pixels then take the same
// lamps in step.
import package::common::frame::frame;
import package::lighting::lamp::Lamp;

const TILE_WIDTH = 16u;
const TILE_HEIGHT = 8u;

/// The bits of the nearest depth, and those of the farthest inverted.
var<workgroup> extremes: array<atomic<u32>, 2>;
/// A bit for each lamp that reaches the tile, of the 32,768 that a world takes; and the range of those words in use.
var<workgroup> reaching: array<u32, 1024>;
var<workgroup> words: vec2u;

fn note_depth(depth: f32) {
  if (depth == 0.0) { return; }
  atomicMax(&extremes[0], bitcast<u32>(depth));
  atomicMax(&extremes[1], ~bitcast<u32>(depth));
}

/// The metres along the camera's axis to the tile's nearest and farthest surface. They are reversed if it has none.
fn tile_depths() -> vec2f {
  let bits = vec2u(atomicLoad(&extremes[0]), ~atomicLoad(&extremes[1]));
  return select(frame.near / bitcast<vec2f>(bits), vec2f(1e30, 0.0), bits.x == 0u);
}

fn reaches_tile(lamp: Lamp, tile: vec2u, depths: vec2f) -> bool {
  // Half a pixel wider than its pixels' centres, which allows for the jitter.
  let size = vec2f(vec2u(TILE_WIDTH, TILE_HEIGHT)) / frame.size;
  let first = (2.0 * vec2f(tile) * size - 1.0) * frame.tan_half;
  let last = first + 2.0 * size * frame.tan_half;
  let low = vec3f(min(first * depths.x, first * depths.y), depths.x);
  let high = vec3f(max(last * depths.x, last * depths.y), depths.y);
  let centre = lamp.position * mat3x3f(frame.right, -frame.up, frame.forward);
  return distance(centre, clamp(centre, low, high)) < lamp.range;
}
