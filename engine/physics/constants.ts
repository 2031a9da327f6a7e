/** m/s² */
export const GRAVITY = 9.81;
/** Metres. Clouds, shadows, sky and horizon all use this one value; the build hands it to the shaders. */
export const EARTH_RADIUS = 6_371_000;
export const TAU = 2 * Math.PI;
/** Radians in a degree. */
export const DEGREE = Math.PI / 180;
