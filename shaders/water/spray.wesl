// Spray. A burst throws drops and a little mist, whose flight follows from its age alone.
import constants::GRAVITY;
import package::common::frame::{frame, clip_position, opaque_at};
import package::common::maths::{PI, TAU, henyey_greenstein};
import package::common::noise::hash3;
import package::lighting::daylight::daylight_at;
import package::water::immersion::{Immersion, see_through_surroundings};

const DROPS = 96u;

struct Burst {
  position: vec3f,
  age: f32,
  /// The velocity that all its drops share.
  carried: vec2f,
  /// The most at which they are thrown, and the radius that they start from.
  speed: f32,
  radius: f32,
  seed: u32,
}

@group(1) @binding(0) var<storage, read> bursts: array<Burst>;
@group(1) @binding(1) var opaque_depth: texture_depth_2d;
@group(1) @binding(2) var water_depth: texture_depth_2d;
@group(1) @binding(3) var sways: texture_2d<u32>;
@group(1) @binding(4) var haze: texture_3d<f32>;
@group(1) @binding(5) var clouds: texture_2d<f32>;
@group(1) @binding(6) var cloud_depths: texture_2d<f32>;
@group(1) @binding(7) var<uniform> immersion: Immersion;

struct Drop {
  @builtin(position) clip: vec4f,
  @location(0) corner: vec2f,
  @location(1) position: vec3f,
  @location(2) color: vec4f,
}

@vertex
fn throw_drop(@builtin(vertex_index) index: u32, @builtin(instance_index) which: u32) -> Drop {
  let burst = bursts[which];
  let a = hash3(vec3u(index / 3u, burst.seed, 0u));
  let b = hash3(vec3u(index / 3u, burst.seed, 1u));
  let outward = vec2f(cos(TAU * a.x), sin(TAU * a.x));
  let rise = burst.speed * (0.2 + 0.8 * a.y * a.y);
  let life = saturate(burst.age * GRAVITY / (2.0 * rise + 1.0));
  let across = outward * (burst.radius * (0.6 + 0.5 * b.x) + 0.6 * a.z * rise * burst.age) + burst.carried * burst.age;
  let position = burst.position + vec3f(across.x, (rise - 0.5 * GRAVITY * burst.age) * burst.age, across.y);

  // One in eight is a puff of mist, which takes speed to make. A drop under a pixel is drawn wider and fainter.
  let mist = index / 3u % 8u == 0u;
  let radius = select(0.004 + 0.014 * b.y * b.y * sqrt(burst.speed), (0.25 + life) * (0.4 * burst.radius + 0.03 * burst.speed), mist);
  let drawn = max(radius, 2.4 * length(position) * frame.tan_half.y / frame.size.y) * f32(life < 1.0);
  let opacity = select(1.0 - life * life * life, min(0.025 * burst.speed * burst.speed, 0.3) * (1.0 - life), mist) * radius * radius / (drawn * drawn + 1e-12);
  // A triangle around the unit circle.
  let corner = 2.0 * vec2f(cos(TAU * f32(index % 3u) / 3.0), sin(TAU * f32(index % 3u) / 3.0));
  let light = daylight_at(position.xz, frame.altitude + position.y, vec3f(0.0, 1.0, 0.0));
  let color = light.diffuse / PI + light.direct * (0.16 + 0.5 * henyey_greenstein(dot(normalize(position), frame.key.xyz), 0.6));
  return Drop(clip_position(position + drawn * (corner.x * frame.right + corner.y * frame.up)), corner, position, vec4f(color, opacity));
}

@fragment
fn blend(in: Drop) -> @location(0) vec4f {
  let pixel = vec2u(in.clip.xy);
  let alpha = in.color.a * smoothstep(0.0, 1.0, 1.0 - dot(in.corner, in.corner));
  if (alpha == 0.0 || in.clip.z < opaque_at(opaque_depth, pixel)) { discard; return vec4f(0.0); }
  let seen = see_through_surroundings(water_depth, sways, haze, clouds, cloud_depths, immersion, vec4f(in.color.rgb, alpha), in.position, pixel);
  return vec4f(seen.rgb * seen.a, seen.a);
}
