// Measures the rain at sea level under the camera, for the water, which has no room to bind the clouds itself.
import package::clouds::weather::rain_at;

@group(1) @binding(0) var<storage, read_write> measured: f32;

@compute @workgroup_size(1)
fn main() {
  measured = rain_at(vec2f(0.0), 0.0);
}
