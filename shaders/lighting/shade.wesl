// The light that leaves a mesh's surface. The deferred and the blended pass both use these.
import package::common::frame::frame;
import package::common::maths::{PI, luminance, normalize_or};
import package::geometry::surface::Surface;
import package::lighting::brdf::{Shading, layered, reflected};
import package::lighting::daylight::{daylight_at, sky_reflection};
import package::lighting::lamp::{Lamp, lamp_illuminance, lamp_shadow, nearness};
import package::lighting::mesh_shadow::{MeshShadowData, mesh_shadow};

/// Smoother than this, the sun's highlight would be smaller than the sun.
const LEAST_ALPHA = 0.004;

fn shading_of(stored: Surface, position: vec3f) -> Shading {
  return layered(stored.normal, -normalize(position), stored.color, stored.metallic, max(stored.roughness * stored.roughness, LEAST_ALPHA));
}

/// The luminance in cd/m² of level white ground, wherever the clouds' shadows happen to lie. It is 1 in the dark.
fn white_level() -> f32 {
  // Far away, the clouds' shadow is its mean.
  let light = daylight_at(vec2f(1e7), frame.altitude, vec3f(0.0, 1.0, 0.0));
  return max(luminance(light.direct * saturate(frame.key.y) + light.diffuse) / (PI * frame.pre_exposure), 1.0);
}

/// What a surface gives off, and what it reflects of the key light and the sky.
fn natural_light(shadow_map: texture_depth_2d_array, shadows: MeshShadowData, stored: Surface, surface: Shading, position: vec3f) -> vec3f {
  let altitude = frame.altitude + position.y;
  let light = daylight_at(position.xz, altitude, surface.normal);
  // A rough lobe leans from the mirror direction towards the normal.
  let lobe = normalize_or(mix(reflect(-surface.view, surface.normal), surface.normal, surface.alpha), surface.normal);
  let sky = light.diffuse * surface.diffuse / PI + surface.specular * (sky_reflection(lobe, surface.alpha, altitude) + light.fill / PI);
  // What hides the sky is taken to have the surface's own colour, and to pass some light on.
  var color = stored.emission * frame.pre_exposure + sky * stored.occlusion / (1.0 - 0.7 * stored.color * (1.0 - stored.occlusion));
  if (light.direct.r > 0.0 && dot(surface.normal, frame.key.xyz) > 0.0) {
    color += light.direct * mesh_shadow(shadow_map, shadows, position, surface.normal) * reflected(surface, frame.key.xyz);
  }
  return color;
}

fn unshadowed_lamp(lamp: Lamp, surface: Shading, position: vec3f) -> vec3f {
  let offset = lamp.position - position;
  return lamp_illuminance(lamp, offset) * reflected(surface, offset * nearness(offset));
}

fn one_lamp(shadow_map: texture_depth_2d_array, lamp: Lamp, surface: Shading, position: vec3f) -> vec3f {
  let offset = lamp.position - position;
  if (dot(offset, offset) >= lamp.range * lamp.range || dot(offset, surface.normal) <= 0.0) { return vec3f(0.0); }
  return lamp_shadow(shadow_map, lamp, offset, surface.normal) * unshadowed_lamp(lamp, surface, position);
}
