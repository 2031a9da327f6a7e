// Builds the cloud buffer from this frame's sparse rays and its own history, which follows both camera and wind.
// Half of a workgroup's threads first judge a block each. All of them then fill those blocks' pixels, in an order in
// which neighbouring threads read and write neighbouring texels.
import package::common::frame::{frame, clamped, on_screen, previous_uv, sample_sharp, view_ray};
import package::clouds::depths::{decode_depths, join_depths};
import package::clouds::schedule::{PARTS, TraceData, rests};

@group(1) @binding(0) var<uniform> data: TraceData;
@group(1) @binding(1) var traced_color: texture_2d_array<f32>;
@group(1) @binding(2) var traced_depths: texture_2d_array<f32>;
@group(1) @binding(3) var previous_color: texture_2d<f32>;
@group(1) @binding(4) var previous_depths: texture_2d<f32>;
@group(1) @binding(5) var previous_ages: texture_2d<f32>;
@group(1) @binding(6) var color: texture_storage_2d<rgba16float, write>;
@group(1) @binding(7) var depths: texture_storage_2d<rgba16float, write>;
/// How many frames' rays each block's history holds, for how many it has had no cloud, and 1 if it has settled.
@group(1) @binding(8) var ages: texture_storage_2d<rgba16float, write>;

/// Each pixel's history holds at most this many of its own visits.
const MOST_VISITS = 3.0;
/// The age from which a block may rest, if it is sharp and if it is soft.
const SETTLED = vec2f(18.0, 7.0);
/// Metres.
const FINEST_WISP = 8.0;

/// Where the cloud at a distance along a ray lay in the last picture.
fn reproject(uv: vec2f, distance: f32) -> vec2f {
  return previous_uv(normalize(view_ray(uv)) * distance - vec3f(data.drifted.x, 0.0, data.drifted.y));
}

struct Block {
  /// What the history is clamped to.
  low: vec4f,
  high: vec4f,
  /// From each pixel to its place in the last picture.
  motion: vec2f,
  /// Negative if its pixels need not be written.
  age: f32,
  /// From 0 to 1: how little sharp detail there is to keep.
  soft: f32,
  /// How much this frame's rays count.
  weight: f32,
}

/// The rays of the workgroup's blocks and of a border around them, and the last part in which any has met cloud.
var<workgroup> joined: array<vec4f, 100>;
var<workgroup> last_part: atomic<i32>;
var<workgroup> judged: array<Block, 64>;

fn over(near: vec4f, far: vec4f) -> vec4f {
  return near + (1.0 - near.a) * far;
}

fn join(block: vec2i) -> vec4f {
  var ray = vec4f(0.0);
  var last = 0;
  for (var part = 0; part < PARTS; part++) {
    let own = textureLoad(traced_color, clamp(block, vec2i(0), vec2i(data.blocks) - 1), part, 0);
    last = select(last, part, own.a > 0.0 && ray.a < 1.0);
    ray = over(ray, own);
  }
  if (last > 0) { atomicMax(&last_part, last); }
  return ray;
}

fn depths_at(place: vec2f) -> vec4f {
  let uv = place / data.blocks;
  var sum = textureSampleLevel(traced_depths, clamped, uv, 0, 0.0);
  for (var part = 1; part <= atomicLoad(&last_part); part++) { sum = join_depths(sum, textureSampleLevel(traced_depths, clamped, uv, part, 0.0)); }
  return sum;
}

fn judge(id: vec2u) -> Block {
  let blocks = data.blocks;
  var low = vec4f(1e9);
  var high = vec4f(0.0);
  for (var i = 0u; i < 9u; i++) {
    let ray = joined[(id.y % 8u + i / 3u) * 10u + id.x % 8u + i % 3u];
    low = min(low, ray);
    high = max(high, ray);
  }
  var new_depths = depths_at(vec2f(id) + 1.0 - (data.offset + 0.5) / data.block);
  // Most of what is seen lies between the first two marks. The neighbours speak for a ray that missed an edge.
  let marks = decode_depths(new_depths + 0.2 * (depths_at(vec2f(id)) + depths_at(vec2f(id) + 1.0)));
  let distance = min(2.0 / (1.0 / marks.x + 1.0 / marks.y), 1e6);

  let to_blocks = data.size / (data.block * blocks);
  let centre = (vec2f(id) + 0.5) * data.block / data.size;
  let was = reproject(centre, distance);
  let last = textureLoad(previous_ages, id, 0);
  let weight = select(1.0 + 0.2 * last.z * f32(data.shifts - 1u), 0.0, rests(id, data.shifts, data.shift, last));
  var age = 0.0;
  if (data.follows == 1u && on_screen(was * to_blocks)) {
    // One distance cannot undo the parallax of a volume, so history is kept only while the error stays near a pixel.
    let travel = length(frame.moved - vec3f(data.drifted.x, 0.0, data.drifted.y));
    let parallax = travel / distance * data.size.y / (2.0 * frame.tan_half.y);
    let longest = min(MOST_VISITS * data.block * data.block + 4.0, 5.0 + 25.0 / max(parallax, 1e-3));
    // What comes in over the picture's edge is new.
    let from_edge = min(was * to_blocks, 1.0 - was * to_blocks) * blocks;
    let known = saturate(2.0 * min(from_edge.x, from_edge.y));
    age = min(known * known * textureSampleLevel(previous_ages, clamped, was * to_blocks, 0.0).x + 1.0, longest);
    new_depths = mix(textureSampleLevel(previous_depths, clamped, was * to_blocks, 0.0), new_depths, weight * max(1.0 / (1.0 + age), 0.1));
  }
  textureStore(depths, id, new_depths);
  // A block that has been clear for two frames is already zero in both buffers.
  let clear_for = select(0.0, min(last.y + 1.0, 3.0), high.a == 0.0 && data.follows == 1u);
  // Cloud so near that its finest wisp spans several blocks has nothing sharp to keep, and only noise to lose.
  let wisp = FINEST_WISP / marks.z * data.size.y / (2.0 * frame.tan_half.y * data.block);
  let soft = saturate(wisp * wisp * wisp / 24.0);
  // Blocks along the picture's edge never rest, since new cloud comes in there.
  let from_side = abs(vec2f(id) + 0.5 - 0.5 * blocks) / (blocks - 4.0);
  textureStore(ages, id, vec4f(age, clear_for, f32(age >= mix(SETTLED.x, SETTLED.y, soft) && max(from_side.x, from_side.y) < 0.5), 0.0));
  let margin = 0.6 * (high - low);
  return Block(max(low - margin, 0.5 * low), high + margin, was - centre, select(age, -1.0, clear_for == 3.0), soft, weight);
}

/// A pixel's history, held within what the rays around it have found.
fn recall(uv: vec2f, block: Block) -> vec4f {
  var old: vec4f;
  // Where the rays nearly agree, there is no edge for a plain filter to blur.
  if (block.soft == 1.0 || all(block.high.ga < 1.3 * block.low.ga)) {
    old = textureSampleLevel(previous_color, clamped, uv, 0.0);
  } else {
    old = sample_sharp(previous_color, data.size, uv);
  }
  return clamp(old * vec4f(vec3f(frame.history), 1.0), block.low, block.high);
}

fn gather(pixel: vec2f, block: Block) -> vec4f {
  if (block.high.a == 0.0) { return vec4f(0.0); }
  let old_uv = (pixel + 0.5) / data.size + block.motion;
  let old = recall(old_uv, block);
  let known = block.age > 0.0 && on_screen(old_uv);
  if (known && block.weight == 0.0) { return old; }
  // A ray counts for the pixels around it: widely while they have had few rays, and ever more narrowly after that.
  let area = data.block * data.block;
  let spread = max(0.55 * area / (block.age + 1.0), mix(0.3 * data.size.y / frame.size.y + 0.02, area, block.soft));
  let gain = min(block.weight * max(area / (6.0 * spread), 1.0) / (block.age + 1.0), 1.0);
  let place = (pixel - data.offset) / data.block;
  let gap = (place - round(place)) * data.block;
  // The nearer a ray is, the less its neighbours are mixed in.
  let uv = (mix(place, round(place), min(0.1 * block.age, 0.8) * (1.0 - block.soft)) + 0.5) / data.blocks;
  var fresh = textureSampleLevel(traced_color, clamped, uv, 0, 0.0);
  for (var part = 1; part <= atomicLoad(&last_part); part++) { fresh = over(fresh, textureSampleLevel(traced_color, clamped, uv, part, 0.0)); }
  return select(fresh, mix(old, fresh, gain * exp(-0.5 * dot(gap, gap) / spread)), known);
}

@compute @workgroup_size(8, 8, 2)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_id) local: vec3u, @builtin(local_invocation_index) thread: u32) {
  if (thread < 100u) { joined[thread] = join(vec2i(id.xy - local.xy + vec2u(thread % 10u, thread / 10u)) - 1); }
  workgroupBarrier();
  if (local.z == 0u && all(vec2f(id.xy) < data.blocks)) { judged[local.y * 8u + local.x] = judge(id.xy); }
  workgroupBarrier();
  let corner = vec2f(id.xy - local.xy) * data.block;
  for (var y = f32(local.z); y < data.block; y += 2.0) {
    for (var x = 0.0; x < data.block; x += 1.0) {
      let within = vec2f(local.xy) + 8.0 * vec2f(x, y);
      let own = vec2u((within + 0.5) / data.block);
      let block = judged[own.y * 8u + own.x];
      if (block.age < 0.0 || any(corner + within >= data.size)) { continue; }
      let result = gather(corner + within, block);
      textureStore(color, vec2u(corner + within), vec4f(result.rgb, saturate(result.a)));
    }
  }
}
