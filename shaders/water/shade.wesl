// Shades each pixel that shows water: the sky and the sun off its surface, the light from within it, and foam.
import package::common::frame::{frame, depth_at, outside, pixel_uv};
import package::common::maths::{PI, normalize_or, storable};
import package::common::panorama::azimuth_u;
import package::sky::veil::veil;
import package::lighting::daylight::{Daylight, daylight_at, sky_radiance};
import package::water::field::sea;
import package::water::optics::{WATER_INDEX, fresnel, glitter, variance_along};
import package::water::surface::{WaterPoint, curvature_stretch, water_point};

@group(1) @binding(0) var water_depth: texture_depth_2d;
@group(1) @binding(1) var sway: texture_2d<f32>;
@group(1) @binding(2) var opaque_color: texture_2d<f32>;
@group(1) @binding(3) var opaque_depth: texture_depth_2d;
@group(1) @binding(4) var haze: texture_3d<f32>;
@group(1) @binding(5) var clouds: texture_2d<f32>;
@group(1) @binding(6) var cloud_depths: texture_2d<f32>;
@group(1) @binding(7) var output: texture_storage_2d<rgba16float, write>;

/// Per metre, in clear ocean water.
const ATTENUATION = vec3f(0.36, 0.075, 0.045);
/// The share of daylight that deep water sends back up.
const DEEP_ALBEDO = vec3f(0.002, 0.016, 0.033);
/// What is left of sunlight that has crossed a crest.
const CREST_TINT = vec3f(0.02, 0.2, 0.17);
const FOAM_ALBEDO = 0.6;
const UP = vec3f(0.0, 1.0, 0.0);

/// The sky off the surface, and in alpha the share reflected. It sums three slopes of the pixel's spread, each by
/// the area that it shows the eye: at a glance, only faces tilted this way are seen, and they mirror higher sky.
fn reflect_sky(water: WaterPoint, view: vec3f) -> vec4f {
  let deviation = sqrt(variance_along(water.roughness, view));
  let toward = normalize(vec3f(view.x + 1e-6, 0.0, view.z));
  var sum = vec4f(0.0);
  var area = 0.0;
  for (var i = -1.0; i <= 1.0; i += 1.0) {
    let facet = water.normal + toward * (1.5 * i + 0.15) * deviation;
    // The floor leaves a facet to see when all three face away.
    let shown = max(dot(facet, view), 1e-4 * (i + 1.01)) * (0.56 - 0.34 * abs(i));
    let normal = normalize(facet);
    let cosine = max(dot(normal, view), 0.0);
    let mirrored = 2.0 * cosine * normal - view;
    // A ray sent downwards meets the next wave at a glance, and mostly bounces up from it.
    let sky = sky_radiance(azimuth_u(mirrored), abs(mirrored.y), 1.3 * deviation) * (1.0 - 0.5 * saturate(-8.0 * mirrored.y));
    sum += shown * fresnel(cosine) * vec4f(sky, 1.0);
    area += shown;
  }
  return sum / area;
}

/// Light that leaves the water: scattered back by its depths or through a crest, or from a thing under it.
fn from_within(water: WaterPoint, view: vec3f, light: Daylight, pixel: vec2u, depth: f32) -> vec3f {
  let sunlight = light.direct * saturate(frame.key.y) * (1.0 - fresnel(frame.key.y));
  let crest = saturate((water.position.y - sea.level) / (3.0 * sea.rms_height + 0.1) + 0.1);
  let backlit = saturate(0.5 - 0.5 * dot(view, frame.key.xyz));
  let steep = saturate(2.5 * dot(water.normal.xz, view.xz));
  let deep = (DEEP_ALBEDO * (sunlight + light.diffuse) + CREST_TINT * light.direct * (0.25 * crest * steep * backlit * backlit)) / PI;

  let behind = depth_at(opaque_depth, pixel);
  if (behind == 0.0) { return deep; }
  let drop = abs(water.position.y) * (depth / behind - 1.0);
  let refracted_cosine = sqrt(1.0 - (1.0 - view.y * view.y) / (WATER_INDEX * WATER_INDEX));
  // Down to the thing as daylight, and up again along the refracted ray; or through a crest along the straight one.
  let path = max(drop * (1.0 + 1.0 / refracted_cosine), 0.3 * length(water.position) * (depth / behind - 1.0));
  return mix(deep, textureLoad(opaque_color, pixel, 0).rgb / (WATER_INDEX * WATER_INDEX), exp(-ATTENUATION * path));
}

@compute @workgroup_size(16, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let depth = depth_at(water_depth, id.xy);
  if (outside(id.xy) || depth <= depth_at(opaque_depth, id.xy)) { return; }
  let water = water_point(id.xy, depth, textureLoad(sway, id.xy, 0).xy);
  let stretch = curvature_stretch(water.position);
  let view = normalize_or(-water.position, UP);
  let light = daylight_at(water.position.xz * stretch, frame.altitude + sea.level, UP);

  let sky = reflect_sky(water, view);
  let clear = sky.rgb + (1.0 - sky.a) * from_within(water, view, light, id.xy, depth)
    + light.direct * glitter(water.normal, water.roughness, view, frame.key.xyz);
  let foam = FOAM_ALBEDO / PI * (light.direct * saturate(dot(water.normal, frame.key.xyz) * 0.7 + 0.3 * frame.key.y) + light.diffuse);
  let color = veil(haze, clouds, cloud_depths, mix(clear, foam, water.foam), pixel_uv(id.xy), -view.y, length(water.position) * stretch);
  // Alpha tells antialiasing how little history a pixel needs.
  textureStore(output, id.xy, vec4f(storable(color), 0.9));
}
