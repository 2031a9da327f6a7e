// Where along a ray its clouds lie: the distances at which their optical depth passes three marks. Any surface can
// then take its share of the clouds, so the clouds' history never depends on what stands among them.
// They are stored as reciprocals, times the opacity in w, so that filtering favours the rays that met the most.

const MARKS = vec3f(0.005, 0.7, 3.0);
const UNIT_DISTANCE = 10000.0;

/// The cloud that a ray has met so far.
struct Progress {
  depth: f32,
  /// The distances at which the depth passed each mark. A mark that is still to come has the cloud's far end.
  passed: vec3f,
  /// The distance at which it first ran short of steps, or 0.
  hurried_from: f32,
}

/// Takes a stretch of cloud with this optical depth into account.
fn absorb(progress: ptr<function, Progress>, t: f32, length: f32, depth: f32) {
  let ahead = MARKS - (*progress).depth;
  (*progress).passed = select((*progress).passed, t + length * saturate(ahead / depth), ahead > vec3f(0.0));
  (*progress).depth += depth;
}

/// Marks that were not reached are put on the line through the cloud's far end.
fn encode_depths(progress: Progress) -> vec4f {
  let depth = progress.depth;
  let passed = progress.passed;
  if (depth < MARKS.x) { return vec4f(0.0); }
  let last = select(vec2f(passed.x, MARKS.x), vec2f(passed.y, MARKS.y), depth > MARKS.y);
  let beyond = last.x + (passed.z - last.x) * (MARKS - last.y) / max(depth - last.y, 1e-4);
  return (1.0 - exp(-depth)) * vec4f(UNIT_DISTANCE / max(select(beyond, passed, MARKS <= vec3f(depth)), vec3f(0.2)), 1.0);
}

fn decode_depths(encoded: vec4f) -> vec3f {
  return UNIT_DISTANCE * max(encoded.w, 1e-6) / max(encoded.xyz, vec3f(1e-9));
}

/// The opacity up to a distance, of clouds whose whole opacity is known.
fn opacity_before(encoded: vec4f, whole: f32, distance: f32) -> f32 {
  let at = decode_depths(encoded);
  let lengths = max(at.yz - at.xy, vec2f(1e-3));
  let rates = (MARKS.yz - MARKS.xy) / lengths;
  // Up to the second mark, depth follows a power that has the right slope there. A straight line would spread a far
  // cloud over all the clear air behind a wisp.
  let early = pow(max(saturate((distance - at.x) / lengths.x), 1e-6), clamp(rates.y / rates.x, 1.0, 6.0));
  let depth = MARKS.y * early * f32(distance > at.x) + rates.y * max(distance - at.y, 0.0);
  return min(whole, 1.005 * (1.0 - exp(-depth)));
}

/// The depths of a ray, from those of two parts. A mark that the near part does not reach lies in the far one, and
/// no further than on the line through its far end.
fn join_depths(near: vec4f, far: vec4f) -> vec4f {
  if (far.w < 1e-3) { return near; }
  let depths = -log(1.001 - vec2f(near.w, far.w)) + 0.002;
  let at = decode_depths(far);
  let end = min(mix(at.x, at.y, depths.y / MARKS.y), at.z);
  let beyond = min(at, end * max(MARKS / (depths.x + depths.y), vec3f(1.0)));
  return mix(near.w, 1.0, far.w) * vec4f(UNIT_DISTANCE / select(beyond, decode_depths(near), MARKS < depths.xxx), 1.0);
}
