// For a game's own geometry in the G-buffer.
import package::geometry::surface::{Surface, pack_surface};

/// What a fragment shader returns at location 0.
fn g_buffer(color: vec3f, normal: vec3f, roughness: f32, metallic: f32) -> vec2u {
  return pack_surface(Surface(saturate(color), roughness, normalize(normal), saturate(metallic), vec3f(0.0), 1.0));
}
