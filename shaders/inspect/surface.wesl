// Works out again one fact about each pixel's surface, from the last frame's buffers.
import package::common::frame::{frame, clamped, depth_at, opaque_at, outside, pixel_uv, surface_position};
import package::inspect::image::Band;
import package::post::motion::motion_at;
import package::geometry::surface::unpack_normal;
import package::sky::veil::clouds_before;
import package::lighting::daylight::cloud_shadow;
import package::water::field::{holds, sea};
import package::water::foam::foam_at;
import package::water::shade::FoamPlace;
import package::water::surface::{shore_foam, curvature_stretch, water_point};

const DISTANCE = 0u;
const NORMAL = 1u;
const CLOUD_SHADOW = 2u;
const CLOUD_TRANSMITTANCE = 3u;
const FOAM = 4u;
const MOTION = 5u;

struct Question { band: Band, @align(16) fact: u32 }

@group(1) @binding(0) var<uniform> question: Question;
@group(1) @binding(1) var surfaces: texture_2d<u32>;
@group(1) @binding(2) var opaque_depth: texture_depth_2d;
@group(1) @binding(3) var water_depth: texture_depth_2d;
@group(1) @binding(4) var sways: texture_2d<u32>;
@group(1) @binding(5) var clouds: texture_2d<f32>;
@group(1) @binding(6) var cloud_depths: texture_2d<f32>;
@group(1) @binding(7) var<storage, read_write> values: array<f32>;
@group(1) @binding(8) var foam_map: texture_2d_array<f32>;
@group(1) @binding(9) var<uniform> foam_place: FoamPlace;
@group(1) @binding(10) var motion: texture_2d<f32>;

/// The distance of the sky is 0 here: WGSL has no infinity.
fn answer(pixel: vec2u) -> vec3f {
  let opaque = opaque_at(opaque_depth, pixel);
  let depth = max(opaque, depth_at(water_depth, pixel));
  let uv = pixel_uv(pixel);
  if (depth == 0.0) {
    if (question.fact == CLOUD_TRANSMITTANCE) { return vec3f(1.0 - textureSampleLevel(clouds, clamped, uv, 0.0).a); }
    return vec3f(f32(question.fact == CLOUD_SHADOW));
  }
  let position = surface_position(pixel, depth);
  let wet = depth > opaque;
  let stretch = select(1.0, curvature_stretch(position), wet);
  switch (question.fact) {
    case DISTANCE: { return vec3f(length(position)); }
    case MOTION: { return vec3f(motion_at(motion, sways, pixel, opaque, select(0.0, depth, wet)), 0.0); }
    case CLOUD_SHADOW: { return vec3f(cloud_shadow(position.xz * stretch, frame.altitude + select(position.y, sea.level, wet))); }
    case CLOUD_TRANSMITTANCE: { return vec3f(1.0 - clouds_before(clouds, cloud_depths, uv, length(position) * stretch).a); }
    default: {
      if (!wet) { return unpack_normal(textureLoad(surfaces, pixel, 0).x) * f32(textureDimensions(surfaces).x == u32(frame.size.x)) * f32(question.fact == NORMAL); }
      let water = water_point(pixel, depth, textureLoad(sways, pixel, 0).x);
      let foam = foam_at(foam_map, foam_place.centres, water, shore_foam(water, depth, opaque)).cover;
      return select(vec3f(foam), water.normal, question.fact == NORMAL);
    }
  }
}

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (outside(id.xy) || id.y >= question.band.rows) { return; }
  let channels = question.band.channels;
  let pixel = vec2u(id.x, question.band.first + id.y);
  let water = depth_at(water_depth, pixel);
  if (water > opaque_at(opaque_depth, pixel) && !holds(surface_position(pixel, water))) { return; }
  let value = answer(pixel);
  for (var c = 0u; c < channels; c++) { values[(id.y * u32(frame.size.x) + id.x) * channels + c] = value[c]; }
}
