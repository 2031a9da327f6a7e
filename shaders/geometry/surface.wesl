// The G-buffer's encoding: 8 bytes a pixel, and 4 for emission, beside depth and motion. While every mesh is of
// plain paint it has only 4: the normal, and the paint's number in 10 bits.

struct Surface {
  color: vec3f,
  roughness: f32,
  normal: vec3f,
  metallic: f32,
  /// cd/m², not pre-exposed.
  emission: vec3f,
  /// The share of the sky that it sees.
  occlusion: f32,
}

struct Paint { color: vec3f, roughness: f32, metallic: f32 }

fn signs(v: vec2f) -> vec2f {
  return select(vec2f(-1.0), vec2f(1.0), v >= vec2f(0.0));
}

/// Octahedral, in 2 × 11 bits. It need not be a unit vector.
fn pack_normal(normal: vec3f) -> u32 {
  let n = normal / (dot(abs(normal), vec3f(1.0)) + 1e-20);
  let folded = select(n.xz, (1.0 - abs(n.zx)) * signs(n.xz), n.y < 0.0);
  // An odd count of codes, so that the axes are exact.
  let code = vec2u(folded * 1023.0 + 1023.5);
  return code.x | (code.y << 11u);
}

/// The normal, and metallic and occlusion in 5 bits each; then colour (as its square root) and roughness, which are never 0.
fn pack_surface(surface: Surface) -> vec2u {
  let shares = vec2u(vec2f(surface.metallic, surface.occlusion) * 30.0 + 0.5);
  return vec2u(pack_normal(surface.normal) | (shares.x << 22u) | (shares.y << 27u), max(pack4x8unorm(vec4f(sqrt(surface.color), surface.roughness)), 1u));
}

/// Three mantissas of 8 bits, and a shared exponent.
fn pack_emission(emission: vec3f) -> u32 {
  let exponent = ceil(log2(max(max(emission.r, emission.g), max(emission.b, 1e-20))));
  return pack4x8unorm(vec4f(emission * exp2(-exponent), (exponent + 128.0) / 255.0));
}

fn unpack_normal(bits: u32) -> vec3f {
  let folded = (vec2f(vec2u(bits, bits >> 11u) & vec2u(2047u)) - 1023.0) / 1023.0;
  let y = 1.0 - abs(folded.x) - abs(folded.y);
  let xz = folded - signs(folded) * max(-y, 0.0);
  return normalize(vec3f(xz.x, y, xz.y));
}

fn unpack_surface(bits: vec2u, emission: u32) -> Surface {
  let first = unpack4x8unorm(bits.y);
  let glow = unpack4x8unorm(emission).rgb * exp2(f32(emission >> 24u) - 128.0);
  return Surface(first.rgb * first.rgb, first.a, unpack_normal(bits.x), f32((bits.x >> 22u) & 31u) / 30.0, glow, f32(bits.x >> 27u) / 30.0);
}
