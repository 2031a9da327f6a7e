// Whitecaps: foam where a crest breaks now, and the lace that earlier ones have left.
import package::common::frame::{clamped, repeating};
import package::common::maths::normal_below;
import package::water::field::{RippleLayer, ripple_map, sea};
import package::water::ripples::{Footprint, decode_slope, onto_layer, read_layer};
import package::water::surface::WaterPoint;

/// Seconds between the moments that the foam map looks back on, and for foam to thin by a factor of e.
const FOAM_TICK = 0.45;
const FOAM_LIFE = 3.85;
/// The first cascade's width in metres, and how many times as wide the second is.
const FOAM_WIDTH = 192.0;
const FOAM_RATIO = 4.0;
/// How many times as long as wide the wind's streaks are.
const STREAK_STRETCH = 11.0;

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

/// A strong wind sweeps old foam into lines. This is the amount in those of one layer.
fn streaks_of(layer: RippleLayer, pixel: Footprint) -> f32 {
  let wide = max(length(onto_layer(layer, pixel.across) * vec2f(0.0, 1.0)), 0.4 * length(onto_layer(layer, pixel.along) * vec2f(0.0, 1.0)));
  let uv = onto_layer(layer, pixel.rest) * vec2f(1.0 / STREAK_STRETCH, 1.0) + layer.offset;
  let noise = textureSampleLevel(ripple_map, repeating, uv, log2(512.0 * wide)).a;
  return mix(saturate(1.0 - 9.0 * abs(noise - 0.66)), 0.2, saturate(25.0 * wide));
}

struct Foam {
  /// The share of the pixel that is white, and how bright that is: thin foam is grey.
  cover: f32,
  whiteness: f32,
  /// How much air has been beaten into the water under it.
  bubbles: f32,
}

/// `more` is foam from any other cause, from 0 to 1.
fn foam_at(map: texture_2d_array<f32>, centres: vec4f, water: WaterPoint, more: f32) -> Foam {
  let waves = water.waves;
  let pixel = water.footprint;
  let lost = waves.lost.x + waves.lost.z;
  let unresolved = saturate(lost / (sea.wave_covariance.x + sea.wave_covariance.z + 1e-12));
  // From afar the mesh is flat, and steepness has to stand for height too.
  let weights = mix(sea.breaking_weights, vec2f(1.0, 0.0), saturate(2.5 * unresolved - 1.2));
  let breaking = breaking_amount(dot(weights, vec2f(waves.steepness, water.position.y - sea.level)), lost * weights.x * weights.x);
  let old = old_foam(map, centres, pixel.rest - sea.foam_drift * sea.since_tick);
  // Past the maps, the breaking crests stand for their trails as well.
  let fresh = max(max(mix(1.3 * breaking / (0.55 + 1.1 * breaking), breaking, old.y), more), 1.0 - waves.jacobian / 0.3);
  let beaten = saturate(max(fresh, 0.8 * old.x * old.y));
  var amount = beaten;
  // A whitecap's bubbles rise out sooner than its foam bursts.
  let bubbles = max(more, beaten * (0.3 + 0.7 * beaten));
  if (sea.streaks.x + sea.streaks.y > 0.0) {
    let lines = dot(sea.streaks, vec2f(streaks_of(sea.layers[5], pixel), streaks_of(sea.layers[6], pixel)));
    amount += (1.0 - amount) * lines * (0.6 + 1.5 * sqrt(beaten));
  }
  // Thin foam covers less than its amount says, unless that amount is itself a share of crests too small to see.
  let mean = amount * mix(0.3 + 0.55 * amount, 1.0, unresolved * (1.0 - 0.8 * old.y));
  let layer = sea.layers[3];
  let tiles = length(pixel.across) * length(layer.axis);
  // Far away, only its mean is left.
  let far = saturate(50.0 * tiles - 0.15);
  if (amount < 0.02 || far == 1.0) { return Foam(mean, 0.9, bubbles); }

  // Foam drains into the ridges of the patchiness, as lace, which a strong wind draws out.
  let here = read_layer(layer, pixel);
  var coarse = here.a - 0.5;
  for (var i = -1; i < 2; i += 2) {
    coarse += read_layer(layer, Footprint(pixel.rest + 1.2 * f32(i) * sea.foam_drift, pixel.across, pixel.along)).a - 0.5;
  }
  coarse *= mix(0.33, 0.45, saturate(2.0 * length(sea.foam_drift)));
  let fine = read_layer(RippleLayer(layer.axis * 5.0, layer.offset * 5.0), pixel);
  // Round holes open in it, of two sizes, wherever the map is level.
  let holes = (vec2f(length(decode_slope(here)), length(decode_slope(fine))) - 0.8) * saturate(1.0 - vec2f(130.0, 500.0) * tiles);
  var grain = 0.0;
  if (tiles < 1.0 / 700.0) {
    let finest = read_layer(RippleLayer(layer.axis * 17.0, layer.offset * 17.0), pixel);
    grain = (finest.a - 0.5 + 0.25 * (length(decode_slope(finest)) - 0.7)) * (1.0 - 700.0 * tiles);
  }
  let thickness = 1.2 * amount - 1.5 * abs(coarse) - 2.8 * abs(fine.a - 0.5) + (dot(holes, vec2f(0.3, 0.36)) + grain) * saturate(4.0 * amount);
  let lace = mix(smoothstep(-0.05, 0.8, thickness) * saturate(6.0 * amount), mean, 0.08);
  // Bubbles well up in clouds.
  let clouds = saturate(0.7 + 4.0 * coarse + 1.5 * (fine.a - 0.5) + amount - 0.5);
  // Even thick foam is lumpy.
  let whiteness = saturate(0.72 + 0.17 * thickness + 0.5 * (fine.a - 0.5) + 0.12 * holes.x);
  return Foam(mix(lace, mean, far), mix(whiteness, 0.9, far), bubbles * mix(clouds, 1.0, far));
}
