// Where along a ray its clouds lie: the distances at which their optical depth passes four marks. Any surface can
// then take its share of the clouds, so the clouds' history never depends on what stands among them.
// Each is stored as 1 km over the distance, which filters well and is 0 for a mark never reached.

const MARKS = vec4f(0.01, 0.35, 1.1, 3.5);

fn encode_depths(distances: vec4f) -> vec4f {
  return 1000.0 / max(distances, vec4f(0.1));
}

/// The opacity up to a distance, of clouds whose whole opacity is known.
fn opacity_before(encoded: vec4f, whole: f32, distance: f32) -> f32 {
  let at = 1000.0 / max(encoded, vec4f(1e-6));
  if (distance <= at.x) { return 0.0; }
  // Short of the next mark, the rest of the cloud is taken to end soon after the last.
  let ends = select(vec4f(at.yzw, at.w + 0.5 * (at.w - at.z)), 1.3 * at + 100.0, vec4f(encoded.yzw, encoded.w) < vec4f(1e-4));
  let gains = vec4f(MARKS.yzw, 9.0) - MARKS;
  let depth = MARKS.x + dot(gains, saturate((distance - at) / max(ends - at, vec4f(1e-3))));
  return min(whole, saturate((1.0 - exp(-depth)) / 0.999));
}
