// Shades each pixel that shows water: the sky and the sun off its surface, the light from within it, and foam.
import package::common::frame::{frame, depth_at, opaque_at, opaque_light, outside, pixel_uv, surface_position, woven};
import package::common::maths::{PI, normalize_or, storable};
import package::sky::veil::veil;
import package::lighting::daylight::{Daylight, daylight_at};
import package::lighting::lamp::{Lamps, depth_slice, lamp_illuminance, strips_of, lamp_shadow};
import package::lighting::mesh_shadow::{MeshShadowData, mesh_shadow};
import package::water::field::{holds, sea};
import package::water::foam::foam_at;
import package::water::optics::{WATER_INDEX, glitter, variance_along};
import package::water::ripples::glint_slope;
import package::water::screen::{refracted_pixel, screen_reflection};
import package::water::sky_reflection::reflect_sky;
import package::water::surface::{WaterPoint, shore_foam, curvature_stretch, water_point};
import package::water::volume::{deep_radiance, submerge};

/// The centres of the foam's two cascades, from the camera.
struct FoamPlace { centres: vec4f }

@group(1) @binding(0) var water_depth: texture_depth_2d;
@group(1) @binding(1) var sways: texture_2d<u32>;
@group(1) @binding(2) var opaque_color: texture_2d<f32>;
@group(1) @binding(3) var opaque_depth: texture_depth_2d;
@group(1) @binding(4) var haze: texture_3d<f32>;
@group(1) @binding(5) var clouds: texture_2d<f32>;
@group(1) @binding(6) var cloud_depths: texture_2d<f32>;
@group(1) @binding(7) var output: texture_storage_2d<rgba16float, write>;
@group(1) @binding(8) var foam_map: texture_2d_array<f32>;
@group(1) @binding(9) var<uniform> foam_place: FoamPlace;
@group(1) @binding(10) var<storage, read> lamps: Lamps;
@group(1) @binding(11) var<storage, read> masks: array<u32>;
@group(1) @binding(12) var shadow_map: texture_depth_2d_array;
@group(1) @binding(13) var<uniform> shadows: MeshShadowData;

/// The metres of water that sunlight crosses in a crest.
const CREST_PATH = 7.0;
const FOAM_ALBEDO = 0.95;
/// What a cloud of bubbles sends back, and the metres of water that this crosses.
const BUBBLE_ALBEDO = 0.2;
const BUBBLE_PATH = 3.0;
const FACET_SHARE = 0.88;
/// The slope variance within a pixel at which it mirrors meshes no more.
const MOST_MIRRORING = 0.016;
const UP = vec3f(0.0, 1.0, 0.0);

/// The key light's glitter. The pixel's own facet takes most of its roughness, which leaves the mean as it was.
fn sparkle(water: WaterPoint, view: vec3f) -> f32 {
  let mean = glitter(water.normal, water.roughness, view, frame.key.xyz);
  // From very far, a pixel holds so many glints that they do merge.
  let share = FACET_SHARE * saturate(1.5 - 0.7 * length(water.footprint.across));
  if (mean < 1e-5 || share == 0.0) { return mean; }
  let tilt = glint_slope(water.footprint) * sqrt(share * max(water.roughness.xz, vec2f(0.0)));
  let facet = normalize(water.normal - water.normal.y * vec3f(tilt.x, 0.0, tilt.y));
  return mix(mean, glitter(facet, water.roughness * (1.0 - share), view, frame.key.xyz), 0.94);
}

/// Light that leaves the water: scattered back by its depths or through a crest, or from a thing under it.
fn from_within(water: WaterPoint, view: vec3f, light: Daylight, pixel: vec2u) -> vec3f {
  let crest = saturate((water.position.y - sea.level) / (3.0 * sea.rms_height + 0.1) + 0.1);
  let backlit = saturate(0.5 - 0.5 * dot(view, frame.key.xyz));
  let steep = saturate(3.0 * dot(water.waves.normal.xz, view.xz));
  // Crests are full of bubbles and plankton, which take out the blue.
  let glow = exp(-CREST_PATH * (sea.extinction + vec3f(0.0, 0.0, 0.06))) * (0.11 * crest * steep * backlit * backlit) / PI;
  let deep = deep_radiance(light) + glow * light.direct;
  if (opaque_at(opaque_depth, pixel) == 0.0) { return deep; }

  let bent = refracted_pixel(opaque_depth, water_depth, pixel, water.position, water.normal);
  let thing = surface_position(bent, opaque_at(opaque_depth, bent));
  let refracted_cosine = sqrt(1.0 - (1.0 - view.y * view.y) / (WATER_INDEX * WATER_INDEX));
  // Up along the refracted ray; or through a crest, along the straight one.
  let path = max((water.position.y - thing.y) / refracted_cosine, 0.3 * distance(thing, water.position));
  // The slopes within the pixel spread its rays too.
  let blur = sqrt(length(water.footprint.across) * length(water.footprint.along)) + 0.2 * path * sqrt(abs(water.roughness.x + water.roughness.z));
  // The picture's pixels are whole and jittered, so the caustics are read where the ray itself ends.
  let end = water.footprint.rest - path * (view.xz / WATER_INDEX + 0.2 * water.normal.xz);
  let lit = submerge(opaque_light(opaque_color, bent), vec3f(end.x, thing.y, end.y), light, blur);
  return mix(deep, lit / (WATER_INDEX * WATER_INDEX), exp(-sea.extinction * path));
}

/// The lamps' glints, and the light that they give foam and the water's body, whose albedo is `matte`.
fn lamplight(water: WaterPoint, view: vec3f, pixel: vec2u, clear: f32, matte: vec3f) -> vec3f {
  let words = lamps.words[depth_slice(dot(water.position, frame.forward))];
  let strips = strips_of(pixel, lamps.strips);
  // A lamp's glass is wider than the sun, as the water sees it.
  let roughness = water.roughness + vec3f(1e-4, 0.0, 1e-4);
  var sum = vec3f(0.0);
  for (var word = words.x; word < words.y; word++) {
    for (var bits = masks[strips.x + word] & masks[strips.y + word]; bits != 0u; bits &= bits - 1u) {
      let lamp = lamps.all[32u * word + firstTrailingBit(bits)];
      if (distance(lamp.position, water.position) >= lamp.range) { continue; }
      let to_lamp = normalize_or(lamp.position - water.position, UP);
      let response = clear * glitter(water.normal, roughness, view, to_lamp) + matte * saturate(to_lamp.y) / PI;
      sum += lamp_illuminance(lamp, lamp.position - water.position) * lamp_shadow(shadow_map, lamp, lamp.position - water.position, UP) * response;
    }
  }
  return sum;
}

@compute @workgroup_size(16, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let pixel = woven(id);
  let depth = depth_at(water_depth, pixel);
  let opaque = opaque_at(opaque_depth, pixel);
  if (outside(pixel) || depth <= opaque || !holds(surface_position(pixel, depth))) { return; }
  let water = water_point(pixel, depth, textureLoad(sways, pixel, 0).x);
  let stretch = curvature_stretch(water.position);
  let view = normalize_or(-water.position, UP);
  var light = daylight_at(water.position.xz * stretch, frame.altitude + sea.level, UP);
  let sunlit = mesh_shadow(shadow_map, shadows, water.position, UP);
  // Light within the water has come in over metres around, so a shadow takes only part of it.
  let within = from_within(water, view, Daylight(light.direct * mix(0.4, 1.0, sunlit), light.diffuse, light.fill), pixel);
  light.direct *= sunlit;

  let sky = reflect_sky(haze, clouds, water, view);
  var mirrored = sky.rgb + light.direct * sparkle(water, view);
  var shown = 0.0;
  // Rough water scatters a reflection until nothing of it is left.
  let variance = variance_along(water.roughness, view);
  // With no meshes, the opaque picture is a single blank texel.
  if (textureDimensions(opaque_depth).x > 1u && variance < MOST_MIRRORING) {
    // One ray cannot stand for a pixel's ripples, and would only speckle, so it takes part of their tilt.
    let normal = normalize(mix(water.normal, water.waves.normal, saturate(0.25 + 5.0 * length(water.footprint.along) + 45.0 * sea.ripple_variance) * 0.88));
    let ray = reflect(-view, normal);
    // The faces that are seen tilt this way, so they mirror nothing very low.
    let thing = screen_reflection(opaque_color, opaque_depth, water.position, vec3f(ray.x, sqrt(ray.y * ray.y + 0.2 * variance), ray.z), sqrt(variance));
    shown = thing.a * (1.0 - smoothstep(0.0, MOST_MIRRORING, variance));
    mirrored = mix(mirrored, thing.rgb * sky.a, shown);
  }
  let white = FOAM_ALBEDO / PI * (light.direct * saturate(dot(water.normal, frame.key.xyz) * 0.7 + 0.3 * frame.key.y) + light.diffuse);
  let foam = foam_at(foam_map, foam_place.centres, water, shore_foam(water, depth, opaque));
  let aerated = mix(within, max(within, BUBBLE_ALBEDO * white * exp(-BUBBLE_PATH * sea.attenuation)), sqrt(foam.bubbles) * saturate(8.0 * foam.bubbles));
  var lit = mix(mirrored + (1.0 - sky.a) * aerated, white * foam.whiteness, foam.cover);
  if (lamps.count > 0u) { lit += lamplight(water, view, pixel, 1.0 - foam.cover, mix(sea.deep_albedo, vec3f(FOAM_ALBEDO), foam.cover)); }
  let color = veil(haze, clouds, cloud_depths, lit, pixel_uv(pixel), -view.y, length(water.position) * stretch);
  // Alpha tells antialiasing that water needs history only at its edges, and where it mirrors the jittered meshes.
  textureStore(output, pixel, vec4f(storable(color), select(0.99, 0.25, shown * sky.a > 0.17)));
}
