import type { Camera } from './frame.ts';

/** Returns a test of whether a sphere, placed from the camera, may reach into its view. */
export function sphereInView({
  right,
  up,
  forward,
  tanHalf,
}: Camera): (x: number, y: number, z: number, radius: number) => boolean {
  const [tanX, tanY] = tanHalf;
  const [secantX, secantY] = [Math.hypot(1, tanX), Math.hypot(1, tanY)];
  return (x, y, z, radius) => {
    const depth = x * forward[0] + y * forward[1] + z * forward[2];
    return (
      depth > -radius &&
      Math.abs(x * right[0] + y * right[1] + z * right[2]) - tanX * depth < radius * secantX &&
      Math.abs(x * up[0] + y * up[1] + z * up[2]) - tanY * depth < radius * secantY
    );
  };
}
