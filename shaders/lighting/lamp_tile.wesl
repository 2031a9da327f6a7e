// Lists the lamps that reach the box around each tile's surfaces, so that its pixels take them in step. Lamps with
// shadows, and any that a full list has no room for, are left to the masks.
import package::common::frame::{frame, depth_at, outside};
import package::lighting::lamp::{Lamps, depth_slice, strips_of};

const TILE_WIDTH = 16u;
const TILE_HEIGHT = 8u;
const LIST_BYTES = 128;

/// Each word holds two numbers of 16 bits.
struct TileList {
  /// How many lamps it names, and one past the last of them.
  named: u32,
  /// The masks' first word with a lamp that it leaves out, and one past the last.
  left: u32,
  lamps: array<u32, 30>,
}

@group(1) @binding(0) var depths: texture_depth_2d;
@group(1) @binding(1) var<storage, read> lamps: Lamps;
@group(1) @binding(2) var<storage, read> masks: array<u32>;
@group(1) @binding(3) var<storage, read_write> lists: array<TileList>;

fn halves(word: u32) -> vec2u {
  return vec2u(word & 0xffffu, word >> 16u);
}

fn four_depths(pixel: vec2u) -> vec4f {
  return vec4f(depth_at(depths, pixel), depth_at(depths, pixel + vec2u(1u, 0u)), depth_at(depths, pixel + vec2u(2u, 0u)), depth_at(depths, pixel + vec2u(3u, 0u)));
}

/// The metres along the camera's axis to the tile's nearest and farthest surface. They are reversed if it has none.
fn tile_depths(corner: vec2u) -> vec2f {
  var nearest = vec4f(1e-30);
  var farthest = vec4f(1.0);
  for (var y = 0u; y < TILE_HEIGHT; y++) {
    for (var x = 0u; x < TILE_WIDTH; x += 4u) {
      let four = four_depths(corner + vec2u(x, y));
      nearest = max(nearest, four);
      farthest = min(farthest, select(four, farthest, four == vec4f(0.0)));
    }
  }
  return frame.near / vec2f(max(max(nearest.x, nearest.y), max(nearest.z, nearest.w)), min(min(farthest.x, farthest.y), min(farthest.z, farthest.w)));
}

@compute @workgroup_size(8, 4)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let corner = id.xy * vec2u(TILE_WIDTH, TILE_HEIGHT);
  if (outside(corner)) { return; }
  let span = tile_depths(corner);
  // Half a pixel wider than its pixels' centres, which allows for the jitter.
  let first = (2.0 * vec2f(corner) / frame.size - 1.0) * frame.tan_half;
  let last = first + 2.0 * vec2f(vec2u(TILE_WIDTH, TILE_HEIGHT)) / frame.size * frame.tan_half;
  let low = vec3f(min(first * span.x, first * span.y), span.x);
  let high = vec3f(max(last * span.x, last * span.y), span.y);

  let strips = strips_of(corner, lamps.strips);
  let end = lamps.words[depth_slice(frame.forward * span.y, lamps.slices_per_octave)].y;
  let tile = id.y * lamps.strips.x + id.x;
  var named = vec2u(0u);
  var left = vec2u(0xffffu, 0u);
  var pair = 0u;
  for (var word = lamps.words[depth_slice(frame.forward * span.x, lamps.slices_per_octave)].x; word < end; word++) {
    for (var bits = masks[strips.x + word] & masks[strips.y + word]; bits != 0u; bits &= bits - 1u) {
      let index = 32u * word + firstTrailingBit(bits);
      let centre = lamps.all[index].position * mat3x3f(frame.right, -frame.up, frame.forward);
      if (distance(centre, clamp(centre, low, high)) < lamps.all[index].range) {
        if (named.x < 60u && lamps.all[index].shadow == 0.0) {
          pair = select(index, pair | (index << 16u), (named.x & 1u) == 1u);
          lists[tile].lamps[named.x >> 1u] = pair;
          named = vec2u(named.x, index) + 1u;
        } else {
          left = vec2u(min(left.x, word), word + 1u);
        }
      }
    }
  }
  lists[tile].named = named.x | (named.y << 16u);
  lists[tile].left = left.x | (left.y << 16u);
}
