// The gusts of `engine/physics/gusts.ts`.
import constants::GUST_BEND;
import package::water::field::sea;

/// The gust at a point, with a mean of 0 and an rms of 1, less the tiers that are too fine for a pixel of this size.
fn gust_at(point: vec2f, pixel: f32) -> f32 {
  var sum = 0.0;
  var last = vec4f(0.0);
  for (var i = 0; i < 4; i++) {
    let tier = sea.gusts[i];
    let kept = saturate(2.0 - 2.0 * pixel * length(vec2f(tier.x.w, tier.z.w)));
    if (kept == 0.0) { break; }
    last = sin(tier.x * point.x + tier.z * point.y + tier.phase + GUST_BEND * (last - last.yzwx));
    sum += kept * dot(last, vec4f(0.35355));
  }
  return sum;
}
