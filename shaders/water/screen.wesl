// What the water shows of the opaque picture: things mirrored in it, and things seen through it.
import package::common::frame::{frame, clip_position, depth_at, opaque_at, opaque_light, on_screen};

const REFLECTION_STEPS = 16;

/// A point's place in the picture, and its depth.
fn to_screen(position: vec3f) -> vec3f {
  let clip = clip_position(position);
  return vec3f(clip.xy / clip.w * vec2f(0.5, -0.5) + 0.5, clip.z / clip.w);
}

fn to_pixel(uv: vec2f) -> vec2u {
  return vec2u(clamp(uv * frame.size, vec2f(0.0), frame.size - 1.0));
}

/// The colour of what a ray from the water meets, and in alpha how sure that is. It fades at the picture's edge.
/// `deviation` is that of the slopes which the ray leaves out. They smear it up and down.
fn screen_reflection(colors: texture_2d<f32>, depths: texture_depth_2d, start: vec3f, direction: vec3f, deviation: f32) -> vec4f {
  // Depth is linear across the picture. The ray is followed to its vanishing point, or halfway back to the camera.
  let forwards = dot(direction, frame.forward);
  let a = to_screen(start);
  let b = to_screen(start + direction * dot(start, frame.forward) * 0.5 / max(-forwards, 1e-3));
  // Past the picture's sides, its edge is taken to go on.
  let reach = min(select(a.y, 1.0 - a.y, b.y > a.y) / max(abs(b.y - a.y), 1e-6), 1.0);
  // A bit for each step that lies behind something. No read waits for another.
  var hidden = 0u;
  for (var i = 0u; i < REFLECTION_STEPS; i++) {
    let point = mix(a, b, reach * smoothstep(0.0, f32(REFLECTION_STEPS), f32(i + 1u)));
    hidden |= u32(opaque_at(depths, to_pixel(point.xy)) > point.z) << i;
  }
  for (; hidden != 0u; hidden &= hidden - 1u) {
    var span = reach * smoothstep(vec2f(0.0), vec2f(REFLECTION_STEPS), f32(firstTrailingBit(hidden)) + vec2f(0.0, 1.0));
    for (var halving = 0; halving < 5; halving++) {
      let middle = 0.5 * (span.x + span.y);
      let there = mix(a, b, middle);
      span = select(vec2f(middle, span.y), vec2f(span.x, middle), opaque_at(depths, to_pixel(there.xy)) > there.z);
    }
    let hit = mix(a, b, span.y);
    // A ray that passes far behind a thing has not met it, unless it never comes out again.
    let thing = opaque_at(depths, to_pixel(hit.xy));
    if (thing > select(1.12 * mix(a.z, b.z, span.x), a.z, span.y > 0.98 * reach)) { continue; }
    let smear = min(1.5 / frame.size.y + 4.0 * deviation * abs(hit.y - a.y), 0.004 + 0.1 * deviation);
    // A geometric mean, so that a thin highlight makes no specks.
    var sum = vec4f(0.0);
    for (var i = -1; i < 2; i++) {
      let pixel = to_pixel(hit.xy + vec2f(0.0, f32(i) * smear));
      if (i == 0 || opaque_at(depths, pixel) > 0.0) { sum += vec4f(log2(max(opaque_light(colors, pixel), vec3f(1e-9))), 1.0); }
    }
    let inside = 0.5 - abs(hit.xy - 0.5);
    return vec4f(exp2(sum.rgb / sum.a), sum.a / 3.0 * saturate(min(1.0 + 5.0 * inside.x, 20.0 * inside.y)));
  }
  return vec4f(0.0);
}

/// The pixel that shows what lies under a pixel's water, once its slope has bent the ray. It is never one whose
/// surface stands in front of the water, or out of it.
fn refracted_pixel(opaque_depths: texture_depth_2d, water_depths: texture_depth_2d, pixel: vec2u, position: vec3f, normal: vec3f) -> vec2u {
  let water = depth_at(water_depths, pixel);
  let behind = position * water / opaque_at(opaque_depths, pixel);
  let moved = to_screen(behind - vec3f(normal.x, 0.0, normal.z) * 0.25 * min(distance(behind, position), 0.4 * length(position)));
  let bent = to_pixel(moved.xy);
  let there = opaque_at(opaque_depths, bent);
  return select(pixel, bent, on_screen(moved.xy) && there > 0.0 && there < min(water, depth_at(water_depths, bent)));
}
