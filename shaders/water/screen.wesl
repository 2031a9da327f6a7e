// What the water shows of the opaque picture: things mirrored in it, and things seen through it.
import package::common::frame::{frame, clip_position, depth_at, on_screen};

const REFLECTION_STEPS = 24.0;

/// A point's place in the picture, and its depth.
fn to_screen(position: vec3f) -> vec3f {
  let clip = clip_position(position);
  return vec3f(clip.xy / clip.w * vec2f(0.5, -0.5) + 0.5, clip.z / clip.w);
}

fn to_pixel(uv: vec2f) -> vec2u {
  return vec2u(saturate(uv) * frame.size);
}

/// The colour of what a ray from the water meets, and in alpha how sure that is. It fades at the picture's edge.
fn screen_reflection(colors: texture_2d<f32>, depths: texture_depth_2d, start: vec3f, direction: vec3f, jitter: f32) -> vec4f {
  // Depth is linear across the picture. The ray is followed to its vanishing point, or halfway back to the camera.
  let forwards = dot(direction, frame.forward);
  let a = to_screen(start);
  let b = to_screen(start + direction * dot(start, frame.forward) * 0.5 / max(-forwards, 1e-3));
  let exits = select(a.xy, 1.0 - a.xy, b.xy > a.xy) / max(abs(b.xy - a.xy), vec2f(1e-6));
  let reach = min(min(exits.x, exits.y), 1.0);
  var last = 0.0;
  for (var i = 0.5 + 0.5 * jitter; i < REFLECTION_STEPS; i += 1.0) {
    var span = vec2f(last, reach * i * i / (REFLECTION_STEPS * REFLECTION_STEPS));
    last = span.y;
    let point = mix(a, b, span.y);
    if (depth_at(depths, to_pixel(point.xy)) <= point.z) { continue; }
    for (var halving = 0; halving < 4; halving++) {
      let middle = 0.5 * (span.x + span.y);
      let there = mix(a, b, middle);
      span = select(vec2f(middle, span.y), vec2f(span.x, middle), depth_at(depths, to_pixel(there.xy)) > there.z);
    }
    let hit = mix(a, b, span.y);
    // A ray that passes far behind a thing has not met it.
    if (depth_at(depths, to_pixel(hit.xy)) > 1.12 * mix(a.z, b.z, span.x)) { continue; }
    let edge = min(hit.xy, 1.0 - hit.xy);
    return vec4f(textureLoad(colors, to_pixel(hit.xy), 0).rgb, saturate(20.0 * min(4.0 * edge.x, edge.y)));
  }
  return vec4f(0.0);
}

/// The pixel that shows what lies under a pixel's water, once its slope has bent the ray. It is never one whose
/// surface stands in front of the water, or out of it.
fn refracted_pixel(opaque_depths: texture_depth_2d, water_depths: texture_depth_2d, pixel: vec2u, position: vec3f, normal: vec3f) -> vec2u {
  let water = depth_at(water_depths, pixel);
  let behind = position * water / depth_at(opaque_depths, pixel);
  let moved = to_screen(behind - vec3f(normal.x, 0.0, normal.z) * 0.25 * min(distance(behind, position), 0.4 * length(position)));
  let bent = min(to_pixel(moved.xy), vec2u(frame.size) - 1u);
  let there = depth_at(opaque_depths, bent);
  return select(pixel, bent, on_screen(moved.xy) && there > 0.0 && there < min(water, depth_at(water_depths, bent)));
}
