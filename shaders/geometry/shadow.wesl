// Draws the meshes' depth, as a light sees it.
import package::geometry::instance::{Corner, Fragment, base_color, place_corner};
import package::lighting::mesh_shadow::{ShadowView, to_shadow_clip};

@group(1) @binding(0) var<uniform> light: ShadowView;

@vertex
fn place(corner: Corner) -> Fragment {
  var out = place_corner(corner);
  out.clip = vec4f(to_shadow_clip(light, out.position), dot(light.w, vec4f(out.position, 1.0)));
  return out;
}

/// Runs for masked meshes only.
@fragment
fn mask(in: Fragment) {
  let color = base_color(in);
}
