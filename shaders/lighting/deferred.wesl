// Lights each pixel of the G-buffer: key light, sky, lamps and emission.
import package::common::frame::{frame, depth_at, outside, surface_position};
import package::common::maths::{PI, normalize_or, storable};
import package::geometry::surface::unpack_surface;
import package::lighting::brdf::{Shading, reflected, specular_albedo};
import package::lighting::daylight::{daylight_at, sky_reflection};
import package::lighting::lamp::{Lamp, depth_slice, lamp_illuminance, lamp_search};
import package::lighting::lamp_masks::LampGrid;
import package::lighting::mesh_shadow::{MeshShadowData, mesh_shadow};

@group(1) @binding(0) var surfaces: texture_2d<u32>;
@group(1) @binding(1) var emissions: texture_2d<u32>;
@group(1) @binding(2) var depths: texture_depth_2d;
@group(1) @binding(3) var<uniform> grid: LampGrid;
@group(1) @binding(4) var<storage, read> lamps: array<Lamp>;
@group(1) @binding(5) var<storage, read> masks: array<u32>;
@group(1) @binding(6) var shadow_map: texture_depth_2d_array;
@group(1) @binding(7) var<uniform> shadows: MeshShadowData;
@group(1) @binding(8) var output: texture_storage_2d<rgba16float, write>;

/// Smoother than this, the sun's highlight would be smaller than the sun.
const LEAST_ALPHA = 0.004;

fn lamplight(surface: Shading, position: vec3f, pixel: vec2u) -> vec3f {
  let slice = depth_slice(position, grid.slices_per_octave);
  let search = lamp_search(pixel, slice, grid.ranges[slice >> 1u], grid.columns, grid.words);
  var sum = vec3f(0.0);
  for (var word = search.x; word <= search.y; word++) {
    for (var bits = masks[search.z + word] & masks[search.w + word]; bits != 0u; bits &= bits - 1u) {
      let index = 32u * word + firstTrailingBit(bits);
      let offset = lamps[index].position - position;
      if (dot(offset, offset) >= lamps[index].range * lamps[index].range) { continue; }
      sum += lamp_illuminance(lamps[index], offset) * reflected(surface, normalize_or(offset, surface.normal));
    }
  }
  return sum;
}

@compute @workgroup_size(16, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let depth = depth_at(depths, id.xy);
  if (outside(id.xy) || depth == 0.0) { return; }
  let position = surface_position(id.xy, depth);
  let stored = unpack_surface(textureLoad(surfaces, id.xy, 0).xy, textureLoad(emissions, id.xy, 0).x);
  var surface = Shading(
    stored.normal,
    -normalize(position),
    stored.color * (1.0 - stored.metallic),
    mix(vec3f(0.04), stored.color, stored.metallic),
    max(stored.roughness * stored.roughness, LEAST_ALPHA),
  );
  let altitude = frame.altitude + position.y;
  let light = daylight_at(position.xz, altitude, surface.normal);
  let specular = specular_albedo(surface);
  surface.diffuse *= 1.0 - specular;
  // A rough lobe leans from the mirror direction towards the normal.
  let lobe = normalize_or(mix(reflect(-surface.view, surface.normal), surface.normal, surface.alpha), surface.normal);

  var color = stored.emission * frame.pre_exposure;
  if (light.direct.r > 0.0 && dot(surface.normal, frame.key.xyz) > 0.0) {
    color += light.direct * mesh_shadow(shadow_map, shadows, position, surface.normal) * reflected(surface, frame.key.xyz);
  }
  color += light.diffuse * surface.diffuse / PI + specular * (sky_reflection(lobe, surface.alpha, altitude) + light.fill / PI);
  if (grid.count > 0u) { color += lamplight(surface, position, id.xy); }
  textureStore(output, id.xy, vec4f(storable(color), 1.0));
}
