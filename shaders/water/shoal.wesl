// What the sea bed does to waves, as in `engine/physics/shoal.ts`.
import constants::SURF_SHOALING;
import package::common::maths::TAU;
import package::water::field::{bed_nodes, sea};

struct Shoal {
  /// Negative on dry land.
  depth: f32,
  /// The share of its height that the longest wave keeps.
  calm: f32,
  /// The wave that runs up the beach: its height, and its slope.
  surf: f32,
  surf_slope: vec2f,
  /// The white water behind its front.
  foam: f32,
}

fn shoal_at(point: vec2f) -> Shoal {
  let local = point - sea.bed_centre;
  let unit = local / sea.bed_size;
  let inside = 0.5 - max(abs(unit.x), abs(unit.y));
  if (sea.bed_grid.x == 0u || inside < 0.0) { return Shoal(1e4, 1.0, 0.0, vec2f(0.0), 0.0); }
  let place = (unit + 0.5) * vec2f(sea.bed_grid - 1u);
  let cell = min(vec2u(place), sea.bed_grid - 2u);
  let f = place - vec2f(cell);
  let north = cell.y * sea.bed_grid.x + cell.x;
  let south = north + sea.bed_grid.x;
  let node = mix(mix(bed_nodes[north], bed_nodes[north + 1u], f.x), mix(bed_nodes[south], bed_nodes[south + 1u], f.x), f.y);

  let wave_height = 4.0 * sea.rms_height;
  let depth = sea.bed_depth - node.x;
  let weight = smoothstep(0.0, 0.1, inside);
  let wet = max(depth, 0.0);
  let root = sqrt(wet + 0.05);
  let wobble = sin(TAU * (fract(local * vec2f(0.031, 0.023) / TAU + 0.5) - 0.5));
  let turns = fract((sea.surf_phase + SURF_SHOALING * root + 1.5 * (wobble.x + wobble.y)) / TAU + 0.5) - 0.5;
  let angle = vec2f(sin(TAU * turns), cos(TAU * turns));
  let strength = weight * node.w;
  let amplitude = 0.2 * wave_height * strength * (1.0 - smoothstep(wave_height, 4.0 * wave_height + 1.0, depth));
  let rate = amplitude * (angle.y + 0.6 * (2.0 * angle.y * angle.y - 1.0));
  // The front passes at phase 0, and breaks in water not much deeper than the waves are high.
  let since_front = fract(turns + 0.02);
  let breaking = strength * saturate(3.0 * wave_height) * saturate(2.2 - 1.6 * depth / (wave_height + 1e-3));
  return Shoal(
    depth,
    mix(1.0, wet / length(vec2f(wet, 1.6 * wave_height + 1e-6)), weight),
    amplitude * angle.x * (1.0 + 0.6 * angle.y),
    node.yz * select(0.0, -rate * SURF_SHOALING / (2.0 * root), depth > 0.0),
    breaking * mix(0.22, 1.05, saturate(25.0 * since_front) * exp(-3.0 * since_front) * saturate(5.0 - 5.0 * since_front)),
  );
}

/// The shares of their heights that waves keep.
fn shoal_gain(shoal: Shoal, k: vec4f) -> vec4f {
  return mix(vec4f(shoal.calm), vec4f(1.0), saturate(0.5 * shoal.depth * k));
}

/// They lose less of their sway, and so steepen.
fn sway_gain(gain: vec4f) -> vec4f {
  return gain * (2.0 - gain);
}
