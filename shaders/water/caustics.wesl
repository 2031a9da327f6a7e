// The net of light that ripples focus on what lies under them.
import package::common::frame::repeating;
import package::water::chop_spectrum::CHOP_TILE;
import package::water::field::{chop_slopes, sea};

/// The slopes, and in w their divergence, of the ripples that focus a few metres down: the chop, at half its size.
fn lens_at(point: vec2f) -> vec4f {
  return textureSampleLevel(chop_slopes, repeating, 2.0 * (point / CHOP_TILE + sea.chop_offset), 0.0);
}

/// The factor on sunlight that would have entered flat water at a point, once it is `depth` down. Its mean is near 1.
/// Crests draw rays in from the troughs, so a ray is traced back downhill, and only those on a ridge stay on it.
fn caustics(entry: vec2f, depth: f32, blur: f32) -> f32 {
  // Deep down, many folds overlap, the sun's own width blurs them, and silt has scattered the beam.
  let kept = saturate(1.3 - depth * (0.09 + 1.2 * (sea.extinction.g - sea.attenuation.g)));
  let contrast = min(6.0 * depth * sqrt(sea.chop_variance + sea.ripple_variance), 0.75) * saturate(1.1 - 5.5 * blur) * kept;
  if (contrast == 0.0) { return 1.0; }
  // Shorter steps leave wider lines, which a pixel can hold.
  let pull = 0.09 / (1.0 + 14.0 * blur);
  var origin = entry - pull * lens_at(entry).xy;
  origin -= pull * lens_at(origin).xy;
  // What the beam's area has become, eased off where it would fold. The numerator is a fit, that keeps the mean.
  let area = 1.0 + 0.25 * lens_at(origin).w;
  return mix(1.0, (1.4 + 24.0 * pull) / (area + sqrt(area * area + 0.9)), contrast);
}
