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

const GROUP = 16u;

/// For each slice, and then each group of them: the lamps whose centres lie in it, and the next place for one.
var<workgroup> counts: array<atomic<u32>, DEPTH_SLICES + GROUP>;
var<workgroup> next: array<atomic<u32>, DEPTH_SLICES + GROUP>;
/// One past the last word with a lamp that starts in it, and the first with one that ends in it, inverted.
var<workgroup> fronts: array<atomic<u32>, DEPTH_SLICES + GROUP>;
var<workgroup> backs: array<atomic<u32>, DEPTH_SLICES + GROUP>;

/// A lamp's place along the camera's axes, and its range. The range is 0 if it does not reach into the view.
fn seen_sphere(row: u32) -> vec4f {
  let centre = from_camera(places[row].cell, places[row].position) * mat3x3f(frame.right, frame.up, frame.forward);
  let range = places[row].range;
  let within = abs(centre.xy) - frame.tan_half * centre.z < range * sqrt(1.0 + frame.tan_half * frame.tan_half);
  return vec4f(centre, select(0.0, range, all(within) && centre.z > -range));
}

fn ends_at(place: u32) -> vec2u {
  return vec2u(atomicLoad(&backs[place]), atomicLoad(&fronts[place]));
}

@compute @workgroup_size(256)
fn main(@builtin(local_invocation_index) slice: u32) {
  for (var row = slice; row < data.count; row += DEPTH_SLICES) {
    let sphere = seen_sphere(row);
    if (sphere.w > 0.0) { atomicAdd(&counts[depth_slice(sphere.z)], 1u); }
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
    let sphere = seen_sphere(row);
    if (sphere.w > 0.0) {
      let place = atomicAdd(&next[depth_slice(sphere.z)], 1u);
      atomicMax(&fronts[depth_slice(sphere.z - sphere.w)], place / 32u + 1u);
      atomicMax(&backs[depth_slice(sphere.z + sphere.w)], ~(place / 32u));
      var shadow = places[row].shadow;
      if (shadow > 0.0) { shadow = shadow_tiles[u32(shadow) - 1u]; }
      let look = looks[row];
      lamps.all[place] = Lamp(from_camera(places[row].cell, places[row].position), sphere.w, look.intensity * frame.pre_exposure, look.cone_offset, look.cone_axis, shadow);
    }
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
