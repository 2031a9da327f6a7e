// Metallic-roughness surfaces: Lambert's diffuse under a GGX specular lobe.
import package::common::maths::{PI, normalize_or};

struct Shading {
  normal: vec3f,
  /// Towards the eye.
  view: vec3f,
  diffuse: vec3f,
  /// Reflectance at normal incidence.
  f0: vec3f,
  /// The square of perceptual roughness.
  alpha: f32,
}

/// Walter et al. 2007. The cross product keeps 1 − cos² exact on smooth surfaces.
fn ggx_distribution(normal: vec3f, half_way: vec3f, alpha: f32) -> f32 {
  let off = cross(normal, half_way);
  let along = dot(normal, half_way) * alpha;
  let k = alpha / (dot(off, off) + along * along);
  return k * k / PI;
}

/// Height-correlated Smith masking over 4 n·v n·l (Heitz 2014).
fn smith_visibility(n_v: f32, n_l: f32, alpha: f32) -> f32 {
  let a2 = alpha * alpha;
  return 0.5 / (n_l * sqrt(n_v * n_v * (1.0 - a2) + a2) + n_v * sqrt(n_l * n_l * (1.0 - a2) + a2));
}

fn schlick_fresnel(f0: vec3f, cosine: f32) -> vec3f {
  let x = 1.0 - cosine;
  return f0 + (1.0 - f0) * (x * x * x * x * x);
}

/// The cosine to the eye. An interpolated normal can face slightly away.
fn facing(surface: Shading) -> f32 {
  return clamp(dot(surface.normal, surface.view), 1e-4, 1.0);
}

/// Radiance towards the eye for each lux that arrives from a direction.
fn reflected(surface: Shading, to_light: vec3f) -> vec3f {
  let n_l = saturate(dot(surface.normal, to_light));
  let half_way = normalize_or(surface.view + to_light, surface.normal);
  let lobe = ggx_distribution(surface.normal, half_way, surface.alpha) * smith_visibility(facing(surface), n_l, surface.alpha);
  return n_l * (surface.diffuse / PI + lobe * schlick_fresnel(surface.f0, saturate(dot(half_way, to_light))));
}

/// The share of an even surround that the specular lobe reflects (Karis 2014's fit).
fn specular_albedo(surface: Shading) -> vec3f {
  let r = sqrt(surface.alpha) * vec4f(-1.0, -0.0275, -0.572, 0.022) + vec4f(1.0, 0.0425, 1.04, -0.04);
  let edge = min(r.x * r.x, exp2(-9.28 * facing(surface))) * r.x + r.y;
  return saturate(surface.f0 * (r.z - 1.04 * edge) + r.w + 1.04 * edge);
}
