// What lies beyond the air: the sun's disc, the moon in its phase, and stars.
import package::common::frame::frame;
import package::common::maths::{PI, rotate};
import package::common::noise::{gradient_noise_3d, hash3};
import package::sky::tables::SUN_RADIUS;

/// The share of a pixel of this angular size that a disc covers, and the squared distance from its centre in radii.
fn disc(direction: vec3f, centre: vec3f, pixel: f32) -> vec2f {
  let offset = distance(direction, centre);
  return vec2f(saturate((SUN_RADIUS - offset) / pixel + 0.5), saturate(offset * offset / (SUN_RADIUS * SUN_RADIUS)));
}

fn sun_disc(direction: vec3f, pixel: f32) -> f32 {
  let hit = disc(direction, frame.sun.xyz, pixel);
  // A linear law of limb darkening, whose mean over the disc is 0.8.
  let limb = (0.4 + 0.6 * sqrt(1.0 - hit.y)) / 0.8;
  return hit.x * limb * frame.sun.w / (PI * SUN_RADIUS * SUN_RADIUS);
}

/// The moon's radiance, and the share of the pixel that it hides. It reflects by Lommel and Seeliger's law.
fn moon_disc(direction: vec3f, pixel: f32) -> vec2f {
  let hit = disc(direction, frame.moon.xyz, pixel);
  if (hit.x == 0.0 || frame.moon.w == 0.0) { return vec2f(0.0); }
  let facing = sqrt(1.0 - hit.y);
  let normal = normalize((direction - frame.moon.xyz) / SUN_RADIUS - frame.moon.xyz * facing);
  let lit = saturate(dot(normal, frame.sun.xyz));
  let maria = mix(1.15, 0.65, smoothstep(-0.05, 0.15, gradient_noise_3d(normal * 0.25 + 0.5, 8.0, 11u)));
  let lit_share = max(0.5 - 0.5 * dot(frame.sun.xyz, frame.moon.xyz), 0.01);
  let mean = frame.moon.w / (PI * SUN_RADIUS * SUN_RADIUS * lit_share);
  return vec2f(hit.x * mean * maria * 2.0 * lit / (lit + facing + 1e-4), hit.x);
}

const STAR_CELLS = 40.0;

/// Made-up stars, one to a cell of a cube around the sky, as many of each magnitude as the real sky has.
fn stars(direction: vec3f, rotation: vec4f, pixel: f32) -> vec3f {
  let fixed = rotate(rotation, direction);
  let size = abs(fixed);
  let axis = select(select(2u, 1u, size.y > size.z), 0u, size.x > max(size.y, size.z));
  let turned = vec3f(fixed[(axis + 1u) % 3u], fixed[(axis + 2u) % 3u], size[axis]);
  let cell = floor((turned.xy / turned.z * 0.5 + 0.5) * STAR_CELLS);
  let face = 2u * axis + u32(fixed[axis] < 0.0);
  let place = hash3(vec3u(vec2u(cell), face));
  let kind = hash3(vec3u(vec2u(cell), face + 6u));
  let star = normalize(vec3f((cell + 0.15 + 0.7 * place.xy) / STAR_CELLS * 2.0 - 1.0, 1.0));
  // The faintest is of magnitude 6.5, and each magnitude brighter holds a third as many.
  let illuminance = 6.4e-9 * pow(max(place.z, 2e-4), -0.84);
  let spread = clamp(0.6 * pixel, 1e-4, 2e-3);
  let offset = distance(turned, star) / spread;
  let color = mix(vec3f(1.25, 0.97, 0.7), vec3f(0.8, 1.0, 1.4), kind.x);
  return color * illuminance * frame.pre_exposure * exp(-0.5 * offset * offset) / (2.0 * PI * spread * spread);
}
