// Metallic-roughness surfaces: Lambert's diffuse under a GGX specular lobe.
import package::common::maths::PI;

struct Shading {
  normal: vec3f,
  /// Towards the eye.
  view: vec3f,
  diffuse: vec3f,
  /// Reflectance at normal incidence.
  f0: vec3f,
  /// The square of perceptual roughness.
  alpha: f32,
  /// The factor that gives the lobe back the light of its later bounces.
  bounces: vec3f,
  /// The share of an even surround that the lobe reflects.
  specular: vec3f,
}

/// Walter et al. 2007, for a half-way vector of any length. Its part off the normal keeps 1 − cos² exact on smooth surfaces.
fn ggx_distribution(normal: vec3f, half_way: vec3f, alpha: f32) -> f32 {
  let along = dot(normal, half_way);
  let off = half_way - along * normal;
  let k = dot(half_way, half_way) / (dot(off, off) + along * along * (alpha * alpha) + 1e-30);
  return k * k * (alpha * alpha / PI);
}

/// Height-correlated Smith masking over 4 n·v n·l (Heitz 2014).
fn smith_visibility(n_v: f32, n_l: f32, alpha: f32) -> f32 {
  let a2 = alpha * alpha;
  return 0.5 / (n_l * sqrt(n_v * n_v * (1.0 - a2) + a2) + n_v * sqrt(n_l * n_l * (1.0 - a2) + a2));
}

fn schlick_fresnel(f0: vec3f, cosine: f32) -> vec3f {
  let x = 1.0 - cosine;
  return f0 + (1.0 - f0) * ((x * x) * (x * x) * x);
}

/// The cosine to the eye. An interpolated normal can face slightly away.
fn facing(surface: Shading) -> f32 {
  return clamp(dot(surface.normal, surface.view), 1e-4, 1.0);
}

/// Radiance towards the eye for each lux that arrives from a direction.
fn reflected(surface: Shading, to_light: vec3f) -> vec3f {
  let n_l = max(dot(surface.normal, to_light), 0.0);
  let half_way = surface.view + to_light;
  let lobe = ggx_distribution(surface.normal, half_way, surface.alpha) * smith_visibility(facing(surface), n_l, surface.alpha);
  return n_l * (surface.diffuse / PI + lobe * surface.bounces * schlick_fresnel(surface.f0, 0.5 * length(half_way)));
}

fn powers(x: f32) -> vec4f {
  return vec4f(1.0, x, x * x, x * x * x);
}

/// A surface that loses no light between its layers. The split sum is a pair of bicubics, fitted to within 1.2%: what
/// one bounce reflects with a Fresnel factor of 1, and the part of that which Schlick's edge term gives. Later bounces
/// scale the lobe (Turquin 2019).
fn layered(normal: vec3f, view: vec3f, color: vec3f, metallic: f32, alpha: f32) -> Shading {
  let n_v = clamp(dot(normal, view), 0.03, 1.0);
  let masked = powers(alpha / (alpha + n_v));
  let whole = dot(powers(alpha), mat4x4f(1.004, 0.272, 0.32, -2.446, -0.134, -2.768, -5.417, 12.827, -0.666, 7.672, 3.75, -16.855, 0.986, -6.2, 2.889, 5.72) * masked);
  let edge = dot(powers(schlick_fresnel(vec3f(0.0), n_v).x), mat4x4f(0.006, 1.099, -0.527, 0.586, -0.135, -0.678, 4.214, -5.072, 0.527, -4.375, -6.036, 13.507, -0.54, 5.331, -0.732, -7.116) * masked);
  let f0 = mix(vec3f(0.04), color, metallic);
  let bounces = 1.0 + f0 * (1.0 / whole - 1.0);
  let specular = mix(vec3f(clamp(edge, 0.0, whole)), vec3f(whole), f0) * bounces;
  return Shading(normal, view, color * (1.0 - metallic) * (1.0 - specular), f0, alpha, bounces, specular);
}
