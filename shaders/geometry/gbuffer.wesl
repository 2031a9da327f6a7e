// Draws instanced meshes into the G-buffer.
import package::common::frame::{frame, previous_uv};
import package::geometry::surface::{Surface, pack_emission, pack_normal, pack_surface};
import package::geometry::instance::{Corner, EVEN, FACETED, Fragment, GLOWS, Instance, MOVES, PAINTED, base_color, has, instances, locate, place_corner, surface_of};
import package::lighting::shade::white_level;

@group(1) @binding(0) var<storage, read> previous: array<Instance>;

@vertex
fn place(corner: Corner) -> Fragment {
  var out = place_corner(corner);
  // What does not vary is packed once for each corner, not for each pixel.
  if (has(PAINTED)) { out.packed.x = pack_normal(out.normal) | (instances[corner.row].paint << 22u); }
  else if (has(EVEN)) { out.packed = pack_surface(Surface(out.color.rgb, out.finish.x, out.normal, out.finish.y, vec3f(0.0), 1.0)); }
  // A mesh that is new to its row has no past, and counts as still.
  if (has(MOVES) && previous[corner.row].entity == instances[corner.row].entity) {
    out.previous = locate(previous[corner.row], corner.position);
  }
  return out;
}

struct Targets {
  @location(0) surface: vec2u,
  @location(1) emission: u32,
  @location(2) motion: vec2f,
}

@fragment
fn store(in: Fragment, @builtin(front_facing) front: bool) -> Targets {
  var white = 0.0;
  if (has(GLOWS)) { white = white_level(); }
  let surface = surface_of(in, base_color(in).rgb, front, white);
  var out = Targets(pack_surface(surface), 0u, vec2f(0.0));
  if (has(EVEN)) { out.surface = in.packed; }
  if (has(EVEN) && !has(FACETED)) { out.surface.x = (in.packed.x & 0xffc00000u) | pack_normal(in.normal); }
  if (has(GLOWS)) { out.emission = pack_emission(surface.emission); }
  if (has(MOVES)) { out.motion = clamp(previous_uv(in.previous) - (in.clip.xy + frame.jitter) / frame.size, vec2f(-2.0), vec2f(2.0)); }
  return out;
}
