// Reads the Fourier tile and the generated normal map: all that is too short for the wave sum.
import package::common::frame::repeating;
import package::water::field::{RippleLayer, chop_slopes, ripple_map, sea};
import package::water::chop_spectrum::CHOP_TILE;
import package::water::gusts::gust_at;

/// A pixel on the water: where its water rests, and its two sides, the longer one away from the eye.
struct Footprint {
  rest: vec2f,
  across: vec2f,
  along: vec2f,
}

/// The share of the ripples' slope variance that each layer of the map carries. The rest is capillary waves.
const LAYER_SHARE = 0.29;
/// The share by which a gust of one standard deviation adds to that variance. Ripples grow faster than the wind.
const GUST_ROUGHNESS = 0.3;

fn onto_layer(layer: RippleLayer, v: vec2f) -> vec2f {
  return vec2f(dot(v, layer.axis), dot(v, vec2f(-layer.axis.y, layer.axis.x)));
}

/// Two taps along the pixel's long side. Hardware anisotropy differs between adapters, and lavapipe's can give NaN.
fn read_layer(layer: RippleLayer, pixel: Footprint) -> vec4f {
  let uv = onto_layer(layer, pixel.rest) + layer.offset;
  let half = 0.2 * onto_layer(layer, pixel.along);
  let mip = log2(max(length(pixel.across), 0.36 * length(pixel.along)) * length(layer.axis) * f32(textureDimensions(ripple_map).x));
  return 0.5 * (textureSampleLevel(ripple_map, repeating, uv + half, mip) + textureSampleLevel(ripple_map, repeating, uv - half, mip));
}

/// A texel's slope, in units of the map's rms.
fn decode_slope(texel: vec4f) -> vec2f {
  let normal = texel.xyz * 255.0 - 128.0;
  return -normal.xy / (normal.z * sea.map_slope);
}

/// A layer's slope, and in z the share of its variance that the pixel resolves.
fn layer_slope(layer: RippleLayer, pixel: Footprint) -> vec3f {
  // The three octaves fade out one to a mip, the last near 20 pixels to a tile. The shares are fits to measured ones.
  let tiles = max(length(pixel.across), 0.35 * length(pixel.along)) * length(layer.axis);
  if (tiles > 1.0 / 12.0) { return vec3f(0.0); }
  let axis = normalize(layer.axis);
  let slope = decode_slope(read_layer(layer, pixel));
  return vec3f(axis * slope.x + vec2f(-axis.y, axis.x) * slope.y, saturate(-log2(23.0 * tiles) / 3.7));
}

fn chop_at(point: vec2f) -> vec4f {
  return textureSampleLevel(chop_slopes, repeating, point / CHOP_TILE + sea.chop_offset, 0.0);
}

/// The chop's slope, and in z the share of its variance that the pixel resolves. Its band is so narrow that fading
/// it does the work of mips.
fn chop_slope(pixel: Footprint) -> vec3f {
  let kept = saturate(1.5 - 2.0 * max(length(pixel.across), 0.36 * length(pixel.along)));
  if (kept == 0.0) { return vec3f(0.0); }
  let slope = 0.5 * (chop_at(pixel.rest + 0.2 * pixel.along) + chop_at(pixel.rest - 0.2 * pixel.along)).xy;
  return vec3f(slope * kept, kept * kept * mix(0.87, 0.45, saturate(length(pixel.along))));
}

/// The ripples' slope within a pixel, and in z the variance that it does not resolve. Gusts roughen it in patches.
fn ripple_slope(pixel: Footprint) -> vec3f {
  // A calm has none.
  let gust = GUST_ROUGHNESS * saturate(50.0 * length(sea.foam_drift)) * gust_at(pixel.rest, length(pixel.along));
  let variances = vec2f(sea.ripple_variance, sea.chop_variance) * max(1.0 + gust, 0.1);
  let chop = chop_slope(pixel);
  let sum = layer_slope(sea.layers[0], pixel) + layer_slope(sea.layers[1], pixel) + layer_slope(sea.layers[2], pixel);
  // Layers are independent, so their variances add.
  return vec3f(sum.xy * sqrt(LAYER_SHARE * variances.x) + chop.xy * sqrt(variances.y), dot(variances, 1.0 - vec2f(LAYER_SHARE * sum.z, chop.z)));
}

/// Made-up facets, a few pixels wide at any distance, with a slope variance of 1 along each axis. They break the mean
/// glitter of unresolved ripples into points. Two sizes are mixed, so that none pops as the camera moves.
fn glint_slope(pixel: Footprint) -> vec2f {
  let layer = sea.layers[4];
  let octave = clamp(-log2(80.0 * max(length(pixel.across), 0.3 * length(pixel.along)) * length(layer.axis)), 0.0, 11.0);
  let uv = (onto_layer(layer, pixel.rest) + layer.offset) * exp2(floor(octave));
  let weights = sqrt(2.0 * vec2f(1.0 - fract(octave), fract(octave)));
  return weights.x * decode_slope(textureSampleLevel(ripple_map, repeating, uv, 0.0))
    + weights.y * decode_slope(textureSampleLevel(ripple_map, repeating, 2.0 * uv, 0.0));
}
