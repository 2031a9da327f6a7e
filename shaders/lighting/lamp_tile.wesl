// Lists the lamps that reach the box around each tile's surfaces, so that its pixels take them in step. Lamps with
// shadows, and any that a full list has no room for, are left to the masks. Eight threads make a list.
import package::common::frame::{frame, depth_at, outside};
import package::lighting::lamp::{Lamps, depth_slice, strips_of};

const TILE_WIDTH = 16u;
const TILE_HEIGHT = 8u;
/// A list's words. Each of its places below starts at 0, so the least of something is kept inverted.
const LIST_WORDS = 32u;
/// How many lamps it would name, and the least that it has no room for.
const NAMED = 0u;
const UNNAMED = 1u;
/// The masks' first word with a lamp that it leaves out, and one past the last.
const FIRST_LEFT = 2u;
const END_LEFT = 3u;
/// The lamps, two to a word.
const NAMES = 4u;
const MOST_NAMED = 56u;

@group(1) @binding(0) var depths: texture_depth_2d;
@group(1) @binding(1) var<storage, read> lamps: Lamps;
@group(1) @binding(2) var<storage, read> masks: array<u32>;
@group(1) @binding(3) var<storage, read_write> lists: array<u32>;

/// For each tile, the bits of its nearest depth and its farthest, and its list.
var<workgroup> extremes: array<array<atomic<u32>, 2>, 8>;
var<workgroup> made: array<array<atomic<u32>, LIST_WORDS>, 8>;

fn list_start(corner: vec2u, columns: u32) -> u32 {
  return LIST_WORDS * (corner.y / TILE_HEIGHT * columns + corner.x / TILE_WIDTH);
}

fn note_depths(top: vec2u, tile: u32) {
  var nearest = vec2u(0u);
  var farthest = vec2u(0u);
  for (var y = 0u; y < TILE_HEIGHT; y++) {
    let bits = bitcast<vec2u>(vec2f(depth_at(depths, top + vec2u(0u, y)), depth_at(depths, top + vec2u(8u, y))));
    nearest = max(nearest, bits);
    // Negated, the sky's 0 stays the least.
    farthest = max(farthest, 0u - bits);
  }
  atomicMax(&extremes[tile][0], max(nearest.x, nearest.y));
  atomicMax(&extremes[tile][1], max(farthest.x, farthest.y));
}

fn name_lamp(index: u32, tile: u32, end: u32) {
  if (lamps.all[index].shadow == 0.0) {
    let place = atomicAdd(&made[tile][NAMED], 1u);
    if (place < MOST_NAMED) {
      atomicOr(&made[tile][NAMES + place / 2u], index << (16u * (place & 1u)));
      return;
    }
    atomicMax(&made[tile][UNNAMED], ~index);
    // Other threads may have named later lamps, and those are left out too.
    atomicMax(&made[tile][END_LEFT], end);
  }
  atomicMax(&made[tile][FIRST_LEFT], ~(index / 32u));
  atomicMax(&made[tile][END_LEFT], index / 32u + 1u);
}

fn find_lamps(corner: vec2u, tile: u32, thread: u32) {
  let span = frame.near / bitcast<vec2f>(vec2u(atomicLoad(&extremes[tile][0]), 0u - atomicLoad(&extremes[tile][1])));
  // Half a pixel wider than its pixels' centres, which allows for the jitter.
  let first = (2.0 * vec2f(corner) / frame.size - 1.0) * frame.tan_half;
  let last = first + 2.0 * vec2f(vec2u(TILE_WIDTH, TILE_HEIGHT)) / frame.size * frame.tan_half;
  let low = vec3f(min(first * span.x, first * span.y), span.x);
  let high = vec3f(max(last * span.x, last * span.y), span.y);
  let strips = strips_of(corner, lamps.strips);
  let end = lamps.words[depth_slice(span.y)].y;
  for (var word = min(lamps.words[depth_slice(span.x)].x, end) + thread; word < end; word += 8u) {
    for (var bits = masks[strips.x + word] & masks[strips.y + word]; bits != 0u; bits &= bits - 1u) {
      let index = 32u * word + firstTrailingBit(bits);
      let centre = lamps.all[index].position * mat3x3f(frame.right, -frame.up, frame.forward);
      if (distance(centre, clamp(centre, low, high)) < lamps.all[index].range) { name_lamp(index, tile, end); }
    }
  }
}

@compute @workgroup_size(8, 1, 8)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_id) local: vec3u) {
  let corner = vec2u(id.z, id.y) * vec2u(TILE_WIDTH, TILE_HEIGHT);
  note_depths(corner + vec2u(local.x, 0u), local.z);
  workgroupBarrier();
  if (!outside(corner) && atomicLoad(&extremes[local.z][0]) > 0u) { find_lamps(corner, local.z, local.x); }
  workgroupBarrier();
  if (outside(corner)) { return; }
  for (var i = local.x; i < LIST_WORDS; i += 8u) { lists[list_start(corner, lamps.strips.x) + i] = atomicLoad(&made[local.z][i]); }
}
