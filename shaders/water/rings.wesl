// The rings that raindrops leave. Each cell of three grids takes a drop now and then, whose ring stays within it.
import package::common::noise::hash3;
import package::water::chop_spectrum::CHOP_TILE;
import package::water::field::{rainfall, sea};
import package::water::ripples::Footprint;

/// Seconds that a ring lasts, and how many of those pass before the drops repeat.
const RING_LIFE = 0.7;
const DROP_CYCLES = 64.0;
/// What a downpour adds to the slope variance.
const RAIN_ROUGHNESS = 0.012;

/// The rings' slope, and in z the variance that the pixel does not resolve.
fn rain_rings(pixel: Footprint) -> vec3f {
  let kept = saturate(1.6 - 45.0 * max(length(pixel.across), 0.4 * length(pixel.along)));
  var slope = vec2f(0.0);
  for (var grid = 0u; grid < 3u && kept > 0.0; grid++) {
    let place = fract(pixel.rest / CHOP_TILE + sea.chop_offset) * f32(89u + 22u * grid);
    let cell = vec2u(place);
    let clock = sea.drop_clock + hash3(vec3u(cell, grid)).x;
    let drop = hash3(vec3u(cell, 3u + grid + 3u * (u32(clock) % u32(DROP_CYCLES))));
    let age = fract(clock);
    let offset = fract(place) - 0.35 - 0.3 * drop.xy;
    let behind = 0.3 * sqrt(age) - length(offset);
    let ring = sin(62.0 * behind) * exp(-260.0 * behind * behind) * (1.0 - age) * (1.0 - age);
    slope += offset / (length(offset) + 0.01) * ring * f32(drop.z < 1.5 * rainfall);
  }
  return vec3f(0.9 * kept * slope, RAIN_ROUGHNESS * rainfall * (1.0 - 0.9 * kept));
}
