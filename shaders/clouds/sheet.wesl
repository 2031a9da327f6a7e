// Crosses a sheer layer, such as a cirrus. From afar it is drawn as one sheet, which keeps its strands sharp. It takes
// on depth as the ray's start comes near.
import package::common::frame::frame;
import package::clouds::field::Layer;
import package::clouds::density::extinction_at;
import package::clouds::depths::{Progress, absorb};
import package::clouds::ray::{Ray, point_on};

/// The mean density through a sheet, over that at the height where it is read.
const SHEET_FILLING = 0.55;

/// Returns the distance of the point to light.
fn march_sheet(progress: ptr<function, Progress>, ray: Ray, layer: Layer, bias: f32, span: vec2f) -> f32 {
  let depth = layer.ceiling - layer.base;
  let near = saturate(1.5 - abs(ray.start - layer.base - 0.5 * depth) / (3.0 * depth));
  let steps = max(ceil(near * ray.quality.steps / 4.0), 1.0);
  // Strands fade where a pixel spans them.
  let blur = (span.y - span.x) / depth * 2.0 * frame.tan_half.y / (frame.size.y * layer.feature_size);
  for (var i = 0.0; i < steps; i += 1.0) {
    let root = (i + vec3f(0.0, mix(0.5, ray.jitter.x, near), 1.0)) / steps;
    let t = span.x + (span.y - span.x) * root * mix(vec3f(1.0), root, near);
    let extinction = extinction_at(layer, bias, point_on(ray, t.y), 1.0 / (1.0 + vec2f(3.0, 15.0) * blur * t.y));
    if (extinction > 1e-9) { absorb(progress, t.x, t.z - t.x, (t.z - t.x) * extinction * mix(SHEET_FILLING, 1.0, near)); }
  }
  return mix(span.x, span.y, 0.5 - 0.4 * near);
}
