// What the water's surface shows of the sky and its clouds.
import package::common::frame::{frame, clamped, panoramic};
import package::common::panorama::{azimuth_u, panorama_uv};
import package::sky::veil::sky_shading;
import package::lighting::daylight::{daylight, sky_probe, sky_radiance};
import package::water::field::sea;
import package::water::optics::{fresnel, variance_along};
import package::water::screen::to_screen;
import package::water::surface::WaterPoint;

/// Water with an rms slope under this would show the probe's texels.
const GLASSY = 0.008;
/// Metres over the water up to which the camera sees clouds where their mirror image does.
const LOW_EYE = 40.0;

/// A cubic B-spline in four bilinear taps.
fn rounded_probe(uv: vec2f) -> vec3f {
  let size = vec2f(textureDimensions(sky_probe));
  let f = fract(uv * size - 0.5);
  let e = 1.0 - f;
  let later = (1.0 + f * (3.0 + f * (3.0 - 2.0 * f))) / 6.0;
  let low = uv - (f + e * e * e / (6.0 - 6.0 * later)) / size;
  let high = uv + (e + f * f * f / (6.0 * later)) / size;
  return mix(mix(probe_at(low), probe_at(vec2f(high.x, low.y)), later.x), mix(probe_at(vec2f(low.x, high.y)), probe_at(high), later.x), later.y);
}

fn probe_at(uv: vec2f) -> vec3f {
  return textureSampleLevel(sky_probe, panoramic, uv, 0, 0.0).rgb;
}

/// The sky in a true mirror: the picture's own clouds where it has them, and elsewhere the probe, rounded off.
fn mirrored_sky(haze: texture_3d<f32>, clouds: texture_2d<f32>, direction: vec3f) -> vec3f {
  let place = panorama_uv(direction, textureDimensions(sky_probe).y, 0.0);
  let probed = rounded_probe(place);
  let uv = to_screen(direction).xy;
  let inside = 0.5 - abs(uv - 0.5);
  let seen = saturate(min(2.0 + 20.0 * inside.x, 8.0 * inside.y)) * saturate(2.0 + sea.level / LOW_EYE);
  if (dot(direction, frame.forward) <= 0.0 || seen == 0.0) { return probed; }
  let cloud = textureSampleLevel(clouds, clamped, uv, 0.0);
  let clear = textureSampleLevel(sky_probe, panoramic, place, 1, 0.0).rgb * sky_shading(haze, uv).rgb;
  return mix(probed, clear * (1.0 - cloud.a) + cloud.rgb, seen);
}

/// The sky off the surface, and in alpha the share reflected. It sums three slopes of the pixel's spread, each by
/// the area that it shows the eye: at a glance, only faces tilted this way are seen, and they mirror higher sky.
fn reflect_sky(haze: texture_3d<f32>, clouds: texture_2d<f32>, water: WaterPoint, view: vec3f) -> vec4f {
  let deviation = sqrt(variance_along(water.roughness, view));
  let toward = normalize(vec3f(view.x + 1e-6, 0.0, view.z));
  // The slopes spread the reflection up and down, and hardly sideways.
  let azimuth = azimuth_u(reflect(-view, water.normal));
  var sum = vec4f(0.0);
  var area = 0.0;
  for (var step = -1; step < 2; step++) {
    let i = f32(step);
    let facet = water.normal + toward * (1.5 * i + 0.15) * deviation;
    // The floor leaves a facet to see when all three face away.
    let shown = max(dot(facet, view), 1e-4 * (i + 1.01)) * (0.56 - 0.34 * abs(i));
    let normal = normalize(facet);
    let cosine = max(dot(normal, view), 0.0);
    let mirrored = 2.0 * cosine * normal - view;
    // A ray sent downwards meets the next wave at a glance, and mostly bounces up from it.
    let sky = sky_radiance(azimuth, abs(mirrored.y), 1.3 * deviation) * (1.0 - 0.5 * saturate(-8.0 * mirrored.y));
    sum += shown * fresnel(cosine) * vec4f(sky, 1.0);
    area += shown;
  }
  sum /= area;
  let glassy = saturate(2.0 - deviation / GLASSY) * sign(daylight.shadow.cover);
  if (glassy == 0.0) { return sum; }
  let mirrored = reflect(-view, water.normal);
  return vec4f(mix(sum.rgb, sum.a * mirrored_sky(haze, clouds, vec3f(mirrored.x, abs(mirrored.y), mirrored.z)), glassy), sum.a);
}
