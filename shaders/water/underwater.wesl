// Redraws each pixel whose ray starts under water: fog and shafts along it, and at its end a thing or the surface.
// The raster says which side of the surface a pixel sees, so the line where a wave crosses the lens is exact.
import package::common::frame::{frame, depth_at, opaque_at, opaque_light, outside, pixel_uv, repeating, surface_position, view_ray};
import package::common::maths::{PI, henyey_greenstein, storable};
import package::common::noise::dither;
import package::common::panorama::azimuth_u;
import package::lighting::daylight::{Daylight, daylight_at, sky_radiance};
import package::water::exclusion::{DryBoxes, run_in_box, within_box};
import package::water::field::{is_endless, ripple_map, sea};
import package::water::optics::{WATER_INDEX, fresnel};
import package::water::ripples::onto_layer;
import package::water::screen::{to_pixel, to_screen};
import package::water::shoal::shoal_at;
import package::water::surface::{sees_underside, water_point};
import package::water::volume::{deep_radiance, entering, refracted_shear, submerge};

@group(1) @binding(0) var water_depth: texture_depth_2d;
@group(1) @binding(1) var sways: texture_2d<u32>;
@group(1) @binding(2) var opaque_color: texture_2d<f32>;
@group(1) @binding(3) var opaque_depth: texture_depth_2d;
@group(1) @binding(4) var output: texture_storage_2d<rgba16float, write>;
@group(1) @binding(5) var<uniform> dry: DryBoxes;

const SHAFT_SAMPLES = 10.0;
/// Metres of each ray in which shafts show.
const SHAFT_REACH = 9.0;

/// The light that endless water just under the surface sends along a ray: least from below, and most from the sun.
fn water_light(light: Daylight, direction: vec3f) -> vec3f {
  let to_light = normalize(vec3f(refracted_shear().x, 1.0, refracted_shear().y));
  // Particles scatter the beam alike in every colour, so that is greyer than what has wandered through the depths.
  let beam = (1.0 - sea.attenuation / sea.extinction) * entering(light) * henyey_greenstein(dot(direction, to_light), 0.8);
  return deep_radiance(light) * WATER_INDEX * WATER_INDEX * exp2(0.9 * (direction.y + 1.0)) + beam;
}

/// The factor by which the surface's lenses streak the sunlight along the near part of a ray. Its mean is 1.
fn shafts(direction: vec3f, distance: f32, jitter: f32) -> f32 {
  var sum = 0.0;
  for (var i = jitter; i < SHAFT_SAMPLES; i += 1.0) {
    let point = direction * min(distance, SHAFT_REACH) * i / SHAFT_SAMPLES;
    let entry = point.xz + refracted_shear() * (sea.level - point.y);
    sum += textureSampleLevel(ripple_map, repeating, onto_layer(sea.layers[1], entry) + sea.layers[1].offset, 3.0).a - 0.5;
  }
  return max(1.0 + 3.5 * sum / SHAFT_SAMPLES * saturate(200.0 * sea.ripple_variance), 0.0);
}

/// A mirrored ray that would still rise meets the surface again, and is turned down.
fn mirrored_down(direction: vec3f, normal: vec3f) -> vec3f {
  let mirrored = reflect(direction, normal);
  return vec3f(mirrored.x, -abs(mirrored.y) - 1e-3, mirrored.z);
}

/// The surface from below: the sky within Snell's window, and the depths mirrored outside it.
fn underside(pixel: vec2u, depth: f32, direction: vec3f, light: Daylight) -> vec3f {
  let water = water_point(pixel, depth, textureLoad(sways, pixel, 0).x);
  let downward = mirrored_down(direction, water.normal);
  var depths = water_light(light, downward);
  // The bed is mirrored too, by the colour of the nearest of it that the picture has. As above the water, the ray that
  // finds it takes only part of the ripples' tilt.
  let bed = max(shoal_at(water.position.xz).depth, 0.0);
  let ray = mirrored_down(direction, normalize(mix(water.normal, water.waves.normal, 0.8)));
  let end = water.position - ray * bed / ray.y;
  let spot = min(to_pixel(to_screen(end).xy), vec2u(frame.size) - 1u);
  if (bed < 100.0 && opaque_at(opaque_depth, spot) > 0.0) {
    depths = mix(depths, submerge(opaque_light(opaque_color, spot), end, light, 1.0), 0.7 * exp(sea.extinction * bed / downward.y));
  }
  let skyward = refract(direction, -water.normal, WATER_INDEX);
  if (dot(skyward, water.normal) <= 0.0) { return depths; }
  // The slopes within the pixel spread the sun's image.
  let spread = 0.11 * (water.roughness.x + water.roughness.z) + 2e-5;
  let sun = light.direct * exp((dot(skyward, frame.key.xyz) - 1.0) / spread) / (2.0 * PI * spread);
  let sky = sky_radiance(azimuth_u(skyward), abs(skyward.y), 2.0 * sqrt(spread));
  // They soften the window's rim too.
  let cosine = dot(skyward, water.normal);
  return mix(depths, (sky + sun) * WATER_INDEX * WATER_INDEX, (1.0 - fresnel(cosine)) * saturate(0.2 * cosine * cosine * inverseSqrt(spread)));
}

@compute @workgroup_size(16, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (outside(id.xy)) { return; }
  let direction = normalize(view_ray(pixel_uv(id.xy)));
  let surface = depth_at(water_depth, id.xy);
  let opaque = opaque_at(opaque_depth, id.xy);
  var start = 0.0;
  var ends_dry = false;
  for (var i = 0u; i < dry.count; i++) {
    start = max(start, run_in_box(dry.boxes[i], direction));
    // Just short of the thing, since a cockpit's walls may lie on the box's own.
    ends_dry = ends_dry || (opaque > surface && within_box(dry.boxes[i], 0.97 * surface_position(id.xy, opaque)));
  }
  let submerged = sea.level > sea.motion + 2.0 * frame.near && start == 0.0;
  if (!submerged && ends_dry) { return; }
  // A ray that never meets the surface is under it if it ends up below it.
  if (!submerged && !select((direction.y * select(0.0, sea.reach, is_endless()) < sea.level), sees_underside(sways, id.xy), surface > 0.0)) { return; }

  let eye_depth = max(sea.level, 0.0);
  let light = daylight_at(refracted_shear() * eye_depth, frame.altitude + sea.level, vec3f(0.0, 1.0, 0.0));
  var distance = 1e5;
  var seen = vec3f(0.0);
  if (max(opaque, surface) > 0.0) {
    let position = surface_position(id.xy, max(opaque, surface));
    distance = max(length(position) - start, 0.0);
    if (opaque >= surface) {
      seen = submerge(opaque_light(opaque_color, id.xy), position, light, 2.0 * distance * frame.tan_half.y / frame.size.y);
    } else if (any(sea.extinction * distance < vec3f(12.0))) {
      seen = underside(id.xy, surface, direction, light);
    }
  }

  // Daylight fades exponentially with depth, so the light scattered along a straight ray has a closed form.
  let through = exp(-sea.extinction * distance);
  let rate = max(sea.extinction - sea.attenuation * direction.y, vec3f(1e-4));
  let at_end = exp(-sea.attenuation * max(eye_depth - direction.y * distance, 0.0));
  let gathered = max(exp(-sea.attenuation * eye_depth) - through * at_end, vec3f(0.0)) * sea.extinction / rate;
  let streaked = Daylight(light.direct * shafts(direction, distance, dither(vec2f(id.xy))), light.diffuse, light.fill);
  textureStore(output, id.xy, vec4f(storable(seen * through + water_light(streaked, direction) * gathered), select(0.5, 0.0, opaque > surface)));
}
