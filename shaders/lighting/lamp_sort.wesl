// Culls the lamps, and puts them in order of depth by a counting sort. One workgroup does it, with a thread a slice.
import package::common::frame::{frame, from_camera};
import package::lighting::lamp::{DEPTH_SLICES, Lamp, Lamps, TILE, depth_slice};

/// As `Scene.lamps` holds them.
struct LampPlace { position: vec3f, range: f32, cell: vec3i, shadow: f32 }
struct LampLook { intensity: vec3f, cone_offset: f32, cone_axis: vec3f }

struct SortData { count: u32 }

@group(1) @binding(0) var<uniform> data: SortData;
@group(1) @binding(1) var<storage, read> places: array<LampPlace>;
@group(1) @binding(2) var<storage, read> shadow_tiles: array<f32>;
@group(1) @binding(3) var<storage, read_write> lamps: Lamps;
@group(1) @binding(4) var<storage, read> looks: array<LampLook>;
/// Kept, since working a slice out twice might round it two ways.
@group(1) @binding(5) var<storage, read_write> slices: array<u32>;

const GROUP = 16u;

/// For each slice, and then each group of them: the lamps whose centres lie in it, and the next place for one.
var<workgroup> counts: array<atomic<u32>, DEPTH_SLICES + GROUP>;
var<workgroup> next: array<atomic<u32>, DEPTH_SLICES + GROUP>;
/// One past the last word with a lamp that starts in it, and the first with one that ends in it, inverted.
var<workgroup> fronts: array<atomic<u32>, DEPTH_SLICES + GROUP>;
var<workgroup> backs: array<atomic<u32>, DEPTH_SLICES + GROUP>;

/// The slice of a lamp's centre, or `DEPTH_SLICES` if it does not reach into the view.
fn slice_of(place: LampPlace) -> u32 {
  let centre = from_camera(place.cell, place.position) * mat3x3f(frame.right, frame.up, frame.forward);
  let within = abs(centre.xy) - frame.tan_half * centre.z < place.range * sqrt(1.0 + frame.tan_half * frame.tan_half);
  return select(DEPTH_SLICES, depth_slice(centre.z), all(within) && centre.z > -place.range);
}

fn put_lamp(row: u32, index: u32) {
  let place = places[row];
  let look = looks[row];
  var lamp = Lamp(from_camera(place.cell, place.position), place.range, look.intensity * frame.pre_exposure, look.cone_offset, look.cone_axis, 0.0);
  if (place.shadow > 0.0) { lamp.shadow = shadow_tiles[u32(place.shadow) - 1u]; }
  lamps.all[index] = lamp;
  let depth = dot(lamp.position, frame.forward);
  atomicMax(&fronts[depth_slice(depth - lamp.range)], index / 32u + 1u);
  atomicMax(&backs[depth_slice(depth + lamp.range)], ~(index / 32u));
}

fn ends_at(place: u32) -> vec2u {
  return vec2u(atomicLoad(&backs[place]), atomicLoad(&fronts[place]));
}

@compute @workgroup_size(256)
fn main(@builtin(local_invocation_index) slice: u32) {
  for (var row = slice; row < data.count; row += DEPTH_SLICES) {
    let own = slice_of(places[row]);
    slices[row] = own;
    if (own < DEPTH_SLICES) { atomicAdd(&counts[own], 1u); }
  }
  workgroupBarrier();
  // Here and below, a thread goes through the groups of slices, and then the slices of its own group.
  let group = slice / GROUP;
  atomicAdd(&counts[DEPTH_SLICES + group], atomicLoad(&counts[slice]));
  workgroupBarrier();
  var before = 0u;
  for (var i = 0u; i < GROUP; i++) {
    before += atomicLoad(&counts[DEPTH_SLICES + i]) * u32(i < group) + atomicLoad(&counts[GROUP * group + i]) * u32(i < slice % GROUP);
  }
  atomicStore(&next[slice], before);
  workgroupBarrier();
  for (var row = slice; row < data.count; row += DEPTH_SLICES) {
    if (slices[row] < DEPTH_SLICES) { put_lamp(row, atomicAdd(&next[slices[row]], 1u)); }
  }
  workgroupBarrier();
  atomicMax(&fronts[DEPTH_SLICES + group], atomicLoad(&fronts[slice]));
  atomicMax(&backs[DEPTH_SLICES + group], atomicLoad(&backs[slice]));
  workgroupBarrier();
  // A slice runs from the first lamp that ends in it or beyond, to the last that starts in it or before.
  var words = vec2u(0u);
  for (var i = 0u; i < GROUP; i++) {
    words = max(words, ends_at(DEPTH_SLICES + i) * vec2u(u32(i > group), u32(i < group)));
    words = max(words, ends_at(GROUP * group + i) * vec2u(u32(i >= slice % GROUP), u32(i <= slice % GROUP)));
  }
  lamps.words[slice] = vec2u(~words.x, words.y);
  if (slice == 0u) {
    let count = atomicLoad(&next[DEPTH_SLICES - 1u]);
    lamps.strips = (vec2u(u32(frame.size.x), count) + vec2u(TILE - 1u, 31u)) / vec2u(TILE, 32u);
    lamps.count = count;
  }
}
