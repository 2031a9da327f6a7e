// Whitecaps: foam where a crest breaks now, and the lace that earlier ones have left.
import package::common::frame::clamped;
import package::common::maths::normal_below;
import package::water::field::{RippleLayer, sea};
import package::water::ripples::{Footprint, read_layer};
import package::water::waves::WaveSlopes;

/// Seconds between the moments that the foam map looks back on, and for foam to thin by a factor of e.
const FOAM_TICK = 0.45;
const FOAM_LIFE = 3.85;
/// The first cascade's width in metres, and how many times as wide the second is.
const FOAM_WIDTH = 192.0;
const FOAM_RATIO = 4.0;

/// How much of a pixel is breaking, from the steepness that it resolves and the variance of the rest.
fn breaking_amount(steepness: f32, unresolved: f32) -> f32 {
  let spread = sqrt(max(unresolved, 0.0) + 0.08 * (sea.wave_covariance.x + sea.wave_covariance.z) + 1e-12);
  return normal_below((steepness - sea.breaking_threshold) / spread);
}

/// The foam left at a point, and the share of that which is known: the maps fade out towards their edges.
fn old_foam(map: texture_2d_array<f32>, centres: vec4f, rest: vec2f) -> vec2f {
  let near = (rest - centres.xy) / FOAM_WIDTH;
  let far = (rest - centres.zw) / (FOAM_WIDTH * FOAM_RATIO);
  let inside = saturate((0.44 - length(rest) / vec2f(FOAM_WIDTH, FOAM_WIDTH * FOAM_RATIO)) * 8.0);
  var foam = 0.0;
  if (inside.y > 0.0 && inside.x < 1.0) { foam = textureSampleLevel(map, clamped, far + 0.5, 1, 0.0).r; }
  if (inside.x > 0.0) { foam = mix(foam, textureSampleLevel(map, clamped, near + 0.5, 0, 0.0).r, inside.x); }
  return vec2f(foam * exp(-sea.since_tick / FOAM_LIFE), inside.y);
}

/// The share of a pixel that is white. `more` is foam from any other cause, from 0 to 1.
fn foam_cover(map: texture_2d_array<f32>, centres: vec4f, waves: WaveSlopes, pixel: Footprint, more: f32) -> f32 {
  let breaking = breaking_amount(waves.steepness, waves.lost.x + waves.lost.z);
  let old = old_foam(map, centres, pixel.rest - sea.foam_drift * sea.since_tick);
  // Past the maps, the breaking crests stand for their trails as well.
  let fresh = max(max(breaking * mix(2.2, 1.0, old.y), more), 1.0 - waves.jacobian / 0.3);
  let amount = saturate(max(fresh, 0.8 * old.x * old.y));
  // Thin foam covers less than its amount says, unless that amount is itself a share of crests too small to see.
  let unresolved = saturate((waves.lost.x + waves.lost.z) / (sea.wave_covariance.x + sea.wave_covariance.z + 1e-12));
  let mean = amount * mix(0.3 + 0.55 * amount, 1.0, unresolved);
  if (amount < 0.02) { return mean; }

  // Foam drains into the ridges of the patchiness, as lace, which a strong wind draws out into streaks.
  let layer = sea.layers[3];
  var coarse = 0.5;
  for (var i = -1.0; i <= 1.0; i += 1.0) {
    let drawn = Footprint(pixel.rest + 2.2 * i * sea.foam_drift, pixel.across, pixel.along);
    coarse += (read_layer(layer, drawn).a - 0.5) * mix(0.33, 0.5, saturate(2.0 * length(sea.foam_drift)));
  }
  let fine = read_layer(RippleLayer(layer.axis * 5.0, layer.offset * 5.0), pixel).a;
  let gaps = 2.2 * abs(coarse - 0.5) + 2.6 * abs(fine - 0.5);
  let bubbles = read_layer(RippleLayer(layer.axis * 23.0, layer.offset * 23.0), pixel).a - 0.5;
  let lace = smoothstep(0.0, 0.75, 1.15 * amount - gaps + 0.9 * bubbles * saturate(4.0 * amount)) * mix(0.6, 1.0, amount);
  // Far away, only its mean is left.
  return mix(lace, mean, saturate(length(pixel.across) * length(layer.axis) * 45.0));
}
