/** A skinned figure who waves, made in code so that the example loads nothing. */
import * as THREE from 'three/webgpu';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';

/** Each limb: where it starts, its length downwards, its radius, its colour, and its two bones' parent. */
const LIMBS = [
  { x: 0, y: 1.48, length: 0.62, radius: 0.17, color: 0xe0a010 },
  { x: 0, y: 1.72, length: 0.04, radius: 0.11, color: 0xc08a66 },
  { x: -0.24, y: 1.45, length: 0.6, radius: 0.052, color: 0xe0a010 },
  { x: 0.24, y: 1.45, length: 0.6, radius: 0.052, color: 0xe0a010 },
  { x: -0.09, y: 0.88, length: 0.8, radius: 0.078, color: 0x1c2c4c },
  { x: 0.09, y: 0.88, length: 0.8, radius: 0.078, color: 0x1c2c4c },
];

export function createCharacter(): { figure: THREE.SkinnedMesh; mixer: THREE.AnimationMixer } {
  const bones = [new THREE.Bone()];
  const parts = LIMBS.map(({ x, y, length, radius, color }) => {
    const [upper, lower] = [new THREE.Bone(), new THREE.Bone()];
    upper.position.set(x, y, 0);
    lower.position.y = -length / 2;
    bones[0].add(upper.add(lower));
    const first = bones.push(upper, lower) - 2;
    const part = new THREE.CapsuleGeometry(radius, length, 6, 14, 8).translate(x, y - length / 2, 0);
    const { position } = part.attributes;
    const each = (values: (i: number) => number[]): number[] =>
      Array.from({ length: position.count }, (_, i) => values(i)).flat();
    const bend = (i: number): number => THREE.MathUtils.smoothstep(y - position.getY(i), 0.35 * length, 0.65 * length);
    return part
      .setAttribute(
        'skinIndex',
        new THREE.Uint16BufferAttribute(
          each(() => [first, first + 1, 0, 0]),
          4,
        ),
      )
      .setAttribute(
        'skinWeight',
        new THREE.Float32BufferAttribute(
          each((i) => [1 - bend(i), bend(i), 0, 0]),
          4,
        ),
      )
      .setAttribute(
        'color',
        new THREE.Float32BufferAttribute(
          each(() => new THREE.Color(color).toArray()),
          3,
        ),
      );
  });
  const figure = new THREE.SkinnedMesh(
    mergeGeometries(parts),
    new THREE.MeshStandardMaterial({ vertexColors: true, roughness: 0.6 }),
  );
  figure.add(bones[0]).bind(new THREE.Skeleton(bones));

  const swing = (bone: number, angles: number[]): THREE.KeyframeTrack =>
    new THREE.NumberKeyframeTrack(`${bones[bone].uuid}.rotation[z]`, [0, 0.5, 1], angles, THREE.InterpolateSmooth);
  const mixer = new THREE.AnimationMixer(figure);
  mixer
    .clipAction(
      new THREE.AnimationClip('wave', 1, [
        swing(7, [2, 2.3, 2]),
        swing(8, [0.2, 1.1, 0.2]),
        swing(5, [-0.12, -0.2, -0.12]),
      ]),
    )
    .play();
  return { figure, mixer };
}
