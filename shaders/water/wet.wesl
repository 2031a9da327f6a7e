// Darkens ground that the waves have just left: water in its pores traps light.
import package::water::field::{sea, within_bounds};
import package::water::shoal::shoal_at;

/// The factor on the colour of a surface above the water.
fn wetness(position: vec3f) -> f32 {
  if (sea.bed_grid.x == 0u) { return 1.0; }
  let above = position.y - sea.level;
  let run_up = 0.04 + 1.1 * sea.rms_height;
  if (above > 1.6 * run_up || !within_bounds(position.xz)) { return 1.0; }
  // Only the bed itself: a boat's deck at the same height stays dry.
  let on_bed = saturate(2.0 - 4.0 * abs(above + shoal_at(position.xz).depth));
  return 1.0 - 0.42 * on_bed * (1.0 - smoothstep(0.8 * run_up, 1.6 * run_up, above));
}
