/** Floats boxes in a game that has physics of its own. Rapier moves them, and tidelight gives the water's load. */
import RAPIER from '@dimforge/rapier3d-compat';
import { getComponent, setComponent } from 'bitecs';
import type { Env } from 'tidelight';

const list = ({ x, y, z }: RAPIER.Vector): number[] => [x, y, z];
const vector = ([x, y, z]: readonly number[]): RAPIER.Vector => ({ x, y, z });

/** Gives each `Buoyant` box a rigid body, and returns the function that takes one step of the physics. */
export function floatInRapier(env: Env, physics: RAPIER.World, entities: readonly number[]): () => void {
  const { Buoyant, Transform } = env.components;
  const bodies = entities.map((entity) => {
    const { x, y, z, qx, qy, qz, qw, sx, sy, sz } = getComponent(env.world, entity, Transform);
    const { mass, width, height, length } = getComponent(env.world, entity, Buoyant);
    const body = physics.createRigidBody(
      RAPIER.RigidBodyDesc.dynamic()
        .setTranslation(x, y, z)
        .setRotation({ x: qx, y: qy, z: qz, w: qw })
        .setCanSleep(false),
    );
    physics.createCollider(
      RAPIER.ColliderDesc.cuboid((width * sx) / 2, (height * sy) / 2, (length * sz) / 2).setMass(mass),
      body,
    );
    return body;
  });

  return () => {
    bodies.forEach((body, i) => {
      const motion = { velocity: list(body.linvel()), angularVelocity: list(body.angvel()) };
      const { force, torque } = env.water.buoyancy(entities[i], motion, { dt: physics.timestep });
      body.resetForces(false);
      body.resetTorques(false);
      body.addForce(vector(force), true);
      body.addTorque(vector(torque), true);
    });
    physics.step();
    bodies.forEach((body, i) => {
      const { x: qx, y: qy, z: qz, w: qw } = body.rotation();
      setComponent(env.world, entities[i], Transform, { ...body.translation(), qx, qy, qz, qw });
    });
  };
}
