// How a rough water surface reflects.
import package::common::maths::{TAU, normalize_or};

const WATER_INDEX = 1.333;

/// Fresnel's equations for unpolarised light that arrives from the air.
fn fresnel(cosine: f32) -> f32 {
  let c = saturate(cosine);
  let g = sqrt(WATER_INDEX * WATER_INDEX - 1.0 + c * c);
  let s = (g - c) / (g + c);
  let p = (c * (g + c) - 1.0) / (c * (g - c) + 1.0);
  return 0.5 * s * s * (1.0 + p * p);
}

/// The slope variance along a direction's heading, from a covariance (xx, xz, zz).
fn variance_along(roughness: vec3f, direction: vec3f) -> f32 {
  let d = normalize(direction.xz + vec2f(1e-6, 0.0));
  return max(dot(roughness, vec3f(d.x * d.x, 2.0 * d.x * d.y, d.y * d.y)), 1e-8);
}

/// Smith's Λ for Gaussian slopes, in Walter's rational fit.
fn smith_lambda(cosine: f32, variance: f32) -> f32 {
  let a = min(cosine * inverseSqrt(2.0 * variance * max(1.0 - cosine * cosine, 1e-8)), 1.6);
  return max((1.0 - 1.259 * a + 0.396 * a * a) / (3.535 * a + 2.181 * a * a), 0.0);
}

/// Radiance for each lux of a distant light, off Gaussian slopes around a normal (Cox and Munk 1954; Ross 2005).
fn glitter(normal: vec3f, roughness: vec3f, view: vec3f, to_light: vec3f) -> f32 {
  let half_way = normalize_or(view + to_light, normal);
  let n_l = dot(normal, to_light);
  if (half_way.y < 0.05 || n_l <= 0.0) { return 0.0; }
  // The sun's own width blurs even a mirror. That also keeps the covariance invertible.
  let c = max(roughness, vec3f(0.0, -1.0, 0.0)) + vec3f(4e-6, 0.0, 4e-6);
  let determinant = max(c.x * c.z - c.y * c.y, 1e-11);
  let s = normal.xz / max(normal.y, 0.05) - half_way.xz / half_way.y;
  let spread = max(c.z * s.x * s.x - 2.0 * c.y * s.x * s.y + c.x * s.y * s.y, 0.0) / determinant;
  let density = exp(-0.5 * spread) / (TAU * sqrt(determinant));
  let n_v = max(dot(normal, view), 0.01);
  let masking = 1.0 + smith_lambda(n_v, variance_along(c, view)) + smith_lambda(max(n_l, 1e-3), variance_along(c, to_light));
  let cosine_squared = half_way.y * half_way.y;
  return fresnel(dot(half_way, view)) * density / (4.0 * n_v * masking * cosine_squared * cosine_squared);
}
