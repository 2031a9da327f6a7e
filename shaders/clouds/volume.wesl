// Crosses a layer of thick cloud. Steps are long where the base shape says that cloud is far, and short inside it.
// This only finds density, and notes a few points spread evenly over the opacity that it gathers. Those are lit
// afterwards, which keeps the costly part out of the loop in which neighbouring rays diverge.
import constants::EARTH_RADIUS;
import package::common::earth::local_mu;
import package::clouds::field::Layer;
import package::clouds::bounds::cell_crossings;
import package::clouds::weather::weather_at;
import package::clouds::density::{mean_filling, noises_at, shape_of};
import package::clouds::depths::{Progress, absorb};
import package::clouds::ray::{Ray, point_on};

/// Past this optical depth nothing behind shows, not even the sun.
const OPAQUE = 4.0;
/// Past this one, a ray that runs short of steps loses little.
const HALF_HIDDEN = 1.0;
/// Steps that are left when it does. They allow for its jitter, the next time.
const SPARE_STEPS = 8;
/// Steps through a cloud's skin, which is all that shows of it, are this share of those outside.
const SKIN_STEP = 0.5;
/// Feature sizes that a step covers for each unit of clearance.
const LEAP = 0.72;
/// The finer noises can make cloud this far outside the first's, and are read from this much further on.
const CLOSE = 0.2;
const WARY = 0.3;

/// How much of each reading of the detail noise shows at a distance.
fn detail_at(ray: Ray, layer: Layer, distance: f32) -> vec2f {
  return saturate(2.0 - vec2f(2.0, 8.0) / (ray.quality.detail_reach * layer.feature_size) * distance);
}

/// The distances of the points to light. Thin cloud reaches fewer than were asked for.
struct Points { distances: vec4f, count: f32 }

fn march_volume(progress: ptr<function, Progress>, ray: Ray, layer: Layer, bias: f32, span: vec2f) -> Points {
  let pace = ray.quality.pace * (0.75 + 0.5 * ray.jitter.x);
  let stride = ray.quality.stride * (0.75 + 0.5 * ray.jitter.x);
  let shortest = min(0.03 * layer.feature_size, 0.1 / layer.per_height) * pace;
  // However far away, a ray takes a dozen steps to cross the layer.
  let longest = (span.y - span.x) / 12.0 * pace;
  let chosen = (*progress).depth - log(max(0.999 - 0.98 * (vec4f(0.0, 1.0, 2.0, 3.0) + ray.jitter.y) / ray.quality.points, vec4f(1e-9)));
  var points = span.xxxx;
  // The last sample's distance and how far inside cloud it lay, and where the next one lies.
  var t = span.x;
  var last = 0.0;
  var at = t;
  var close = 1.0;
  var returned = false;
  // Over one span, the Earth's curve is a parabola.
  let first = point_on(ray, t).z;
  let climb = local_mu(ray.direction * t + vec3f(0.0, ray.start, 0.0), first, ray.direction);
  let curve = (1.0 - climb * climb) / (2.0 * EARTH_RADIUS);
  // The profile's steep edges add to the clearance only as far as the ray runs along them.
  let level = 1.0 / (1.0 + (abs(climb) + 0.03) * max(layer.ramps.x, layer.ramps.y) * layer.per_height * layer.feature_size);
  // Coverage changes fastest with height.
  let leaps = LEAP * pace / (1.0 + 1.5 * abs(climb));
  let among_cells = cell_crossings(layer, vec2f(0.0), ray.direction, -2.0);
  var local = layer;
  let foresight = select(0.9, 0.0, ray.splits);
  for (var left = i32(ray.quality.steps); left > 0; left--) {
    let point = vec3f(ray.direction.xz * at, first + (at - span.x) * (climb + curve * (at - span.x)));
    // Scattered reads are most of a march's time, so the finer noises are read only close to cloud. The last step
    // tells where that is, which lets all of a step's reads wait for memory together.
    let noises = noises_at(layer, point, vec4f(1.0, close, close * detail_at(ray, layer, at)));
    local.cells = select(0u, layer.cells, at >= among_cells.x && at < among_cells.y);
    let sample = shape_of(layer, weather_at(local, bias, point), noises);
    let surprised = close == 0.0 && sample.inside > -CLOSE;
    close = f32(sample.inside > -WARY);
    if (surprised && sample.inside <= 0.0) { continue; }
    let clearance = max(sample.clearance, -sample.inside * level);
    let least = min((min(shortest, 0.3 * shortest + 0.1 * at) + stride * at) * (1.0 + (*progress).depth), longest);
    if (max(last, sample.inside) > 0.0) {
      let crossing = mix(t, at, saturate(last / (last - sample.inside)));
      if (last <= 0.0 && at - t > 1.2 * SKIN_STEP * least && !returned) {
        // The step has landed in cloud: go back to where its skin seems to be.
        at = max(crossing, t + 0.2 * least);
        returned = true;
        continue;
      }
      // The cloud is taken to lie where `inside` is above 0, and a little within the skin that it enters.
      let solidity = sample.inside * sample.firmness;
      let entry = select(t, mix(crossing, at, 0.3 / max(solidity, 1.0)), last < 0.0);
      let length = select(at, crossing, solidity < 0.0) - entry;
      let depth = layer.extinction * (at - t) * mean_filling(last * sample.firmness, solidity) + 1e-9;
      let ahead = chosen - (*progress).depth;
      points = select(points, entry + length * saturate(ahead / depth), ahead > vec4f(0.0));
      absorb(progress, entry, length, depth);
    }
    if (at >= span.y || (*progress).depth >= OPAQUE) { break; }
    t = at;
    last = sample.inside;
    let leap = min(clearance * layer.feature_size * (leaps + at * ray.quality.stride / 250.0), 2.0 * longest);
    // When steps run short they lengthen, in proportion to the distance, so that the ray still ends where it should.
    // A ray that can be split leaves that until late, and none does it within cloud.
    let hurried = (at + 1.0) * log(span.y / (at + 1.0)) * (foresight + 2.5 / f32(left)) / f32(left * left);
    let wanted = select(max(least, leap), SKIN_STEP * least, returned || last * sample.firmness > 0.7);
    if (left <= SPARE_STEPS && (*progress).depth < HALF_HIDDEN && (*progress).hurried_from == 0.0) { (*progress).hurried_from = at + 1.0; }
    at = min(at + max(wanted, select(hurried, min(hurried, least), returned || last > 0.0)), select(span.y, min(among_cells.x, span.y), at < among_cells.x));
    returned = returned && last <= 0.0 && last > -0.05;
  }
  return Points(points, clamp(dot(step(chosen, vec4f((*progress).depth)), vec4f(1.0)), 1.0, ray.quality.points));
}
