const PI = 3.14159265;
const TAU = 6.28318531;
/// The largest value that is safe to store in a half float.
const HALF_MAX = 60000.0;

/// Stretches [low, 1] over [0, 1]. The guard makes low = 1 give 0, not NaN.
fn remap(x: f32, low: f32) -> f32 {
  return saturate((x - low) / max(1.0 - low, 1e-5));
}

fn luminance(color: vec3f) -> f32 {
  return dot(color, vec3f(0.2126, 0.7152, 0.0722));
}

/// (1 − e⁻ˣ) / x, the mean transmittance over an optical depth. The series takes over where f32 cancels.
fn mean_transmittance(x: f32) -> f32 {
  return select((1.0 - exp(-x)) / x, 1.0 - 0.5 * x, x < 0.01);
}

/// 1 − e⁻ˣ, without cancelling in thin air.
fn opacity_of(depth: vec3f) -> vec3f {
  return select(1.0 - exp(-depth), depth, depth < vec3f(1e-3));
}

/// Henyey and Greenstein 1941.
fn henyey_greenstein(cosine: f32, g: f32) -> f32 {
  let base = 1.0 + g * g - 2.0 * g * cosine;
  return (1.0 - g * g) / (4.0 * PI * base * sqrt(base));
}

/// The share of a normal distribution below z, within 0.0002 (Page's logistic fit).
fn normal_below(z: f32) -> f32 {
  let bounded = clamp(z, -8.0, 8.0);
  return 1.0 / (1.0 + exp(-bounded * (1.5976 + 0.070566 * bounded * bounded)));
}

fn rotate(q: vec4f, v: vec3f) -> vec3f {
  return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

/// The unit vector, or the fallback where there is none.
fn normalize_or(v: vec3f, fallback: vec3f) -> vec3f {
  let squared = dot(v, v);
  return select(fallback, v * inverseSqrt(squared), squared > 1e-30);
}

/// A radiance that a half-float texture can hold.
fn storable(color: vec3f) -> vec3f {
  return clamp(color, vec3f(0.0), vec3f(HALF_MAX));
}
