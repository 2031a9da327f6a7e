// What every pass may know of the frame. Positions are metres from the camera, along the world's axes, and all
// light is pre-exposed: multiplied by `pre_exposure`, so that day and night both fit in half floats.

struct FrameData {
  right: vec3f,
  near: f32,
  up: vec3f,
  /// The camera's height above sea level.
  altitude: f32,
  forward: vec3f,
  pre_exposure: f32,
  size: vec2f,
  /// Tangents of half the field of view.
  tan_half: vec2f,
  /// Where in its pixel each surface is sampled, from the centre, in pixels.
  jitter: vec2f,
  previous_tan_half: vec2f,
  previous_right: vec3f,
  /// Brings the last frame's light to this frame's pre-exposure. 0 when there is no usable last frame.
  history: f32,
  previous_up: vec3f,
  haze: f32,
  previous_forward: vec3f,
  fog: f32,
  /// How far the camera has moved since the last frame.
  moved: vec3f,
  fog_height: f32,
  /// Each light is a direction towards it, and its illuminance above the air.
  key: vec4f,
  sun: vec4f,
  moon: vec4f,
  /// A host's depth d is x d + y in ours, and z where it has drawn nothing.
  opaque_depth: vec3f,
  /// Takes a host's colours to pre-exposed light.
  opaque_scale: f32,
  /// The camera's place, as meshes hold theirs: a whole cell, and an offset in it.
  cell: vec3i,
  cell_size: f32,
  offset: vec3f,
}

@group(0) @binding(0) var<uniform> frame: FrameData;
@group(0) @binding(1) var clamped: sampler;
@group(0) @binding(2) var repeating: sampler;
/// Repeats in u only.
@group(0) @binding(3) var panoramic: sampler;
/// Gives 1 where a depth is at least as near as a shadow map's.
@group(0) @binding(4) var comparing: sampler_comparison;

/// Bands of this many rows are dealt to this many layers of a dispatch.
const BAND = 16u;
const WEAVE = 4u;

/// A thread's pixel. A software adapter gives each core one run of workgroups, and this way each has some sea and some sky.
fn woven(id: vec3u) -> vec2u {
  return vec2u(id.x, id.y % BAND + BAND * (id.y / BAND * WEAVE + id.z));
}

fn outside(pixel: vec2u) -> bool {
  return any(vec2f(pixel) >= frame.size);
}

fn pixel_uv(pixel: vec2u) -> vec2f {
  return (vec2f(pixel) + 0.5) / frame.size;
}

/// The ray through a point of the picture, scaled to reach 1 m along the camera's axis.
fn view_ray(uv: vec2f) -> vec3f {
  let slope = (uv * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0)) * frame.tan_half;
  return frame.forward + slope.x * frame.right + slope.y * frame.up;
}

/// The surface that a pixel's depth describes. Depth is reversed, and 0 at infinity.
fn surface_position(pixel: vec2u, depth: f32) -> vec3f {
  return view_ray(pixel_uv(pixel) + frame.jitter / frame.size) * (frame.near / depth);
}

/// Where a mesh or a lamp lies.
fn from_camera(cell: vec3i, offset: vec3f) -> vec3f {
  return vec3f(cell - frame.cell) * frame.cell_size + (offset - frame.offset);
}

fn clip_position(position: vec3f) -> vec4f {
  let w = dot(position, frame.forward);
  let xy = vec2f(dot(position, frame.right), dot(position, frame.up)) / frame.tan_half;
  return vec4f(xy + frame.jitter / frame.size * vec2f(-2.0, 2.0) * w, frame.near, w);
}

/// Where a point, given from the present camera, lay in the last picture. Far outside it if behind the camera.
fn previous_uv(position: vec3f) -> vec2f {
  let p = position + frame.moved;
  let w = dot(p, frame.previous_forward);
  let ndc = vec2f(dot(p, frame.previous_right), dot(p, frame.previous_up)) / (frame.previous_tan_half * w);
  return select(vec2f(-1.0), ndc * vec2f(0.5, -0.5) + 0.5, w > 1e-6);
}

/// A corner of the triangle that covers a whole target.
fn covering_corner(corner: u32) -> vec4f {
  return vec4f(4.0 * vec2f(vec2u(corner & 1u, corner >> 1u)) - 1.0, 0.0, 1.0);
}

fn on_screen(uv: vec2f) -> bool {
  return all(uv == saturate(uv));
}

/// A pixel's depth. A producer with nothing to draw hands on one texel of 0, and WGSL gives that or 0 outside it.
fn depth_at(depths: texture_depth_2d, pixel: vec2u) -> f32 {
  return textureLoad(depths, pixel, 0);
}

/// The same for the opaque surfaces, which a host may have drawn with another projection.
fn opaque_at(depths: texture_depth_2d, pixel: vec2u) -> f32 {
  let depth = depth_at(depths, pixel);
  return select(frame.opaque_depth.x * depth + frame.opaque_depth.y, 0.0, depth == frame.opaque_depth.z);
}

fn opaque_light(colors: texture_2d<f32>, pixel: vec2u) -> vec3f {
  return textureLoad(colors, pixel, 0).rgb * frame.opaque_scale;
}

/// Catmull-Rom filtering in five bilinear taps, which keeps a history sharp however often it is resampled.
fn sample_sharp(image: texture_2d<f32>, size: vec2f, uv: vec2f) -> vec4f {
  let centre = floor(uv * size - 0.5) + 0.5;
  let f = uv * size - centre;
  let before = f * (f * (1.0 - 0.5 * f) - 0.5);
  let after = 0.5 * f * f * (f - 1.0);
  let inner = 1.0 - before - after;
  let middle = (centre + f * (0.5 + f * (2.0 - 1.5 * f)) / inner) / size;
  let low = (centre - 1.0) / size;
  let high = (centre + 2.0) / size;
  let sides = vec4f(before * inner.yx, after * inner.yx);
  let sum = textureSampleLevel(image, clamped, middle, 0.0) * inner.x * inner.y
    + textureSampleLevel(image, clamped, vec2f(low.x, middle.y), 0.0) * sides.x
    + textureSampleLevel(image, clamped, vec2f(middle.x, low.y), 0.0) * sides.y
    + textureSampleLevel(image, clamped, vec2f(high.x, middle.y), 0.0) * sides.z
    + textureSampleLevel(image, clamped, vec2f(middle.x, high.y), 0.0) * sides.w;
  return sum / (inner.x * inner.y + dot(sides, vec4f(1.0)));
}
