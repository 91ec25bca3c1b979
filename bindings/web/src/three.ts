// Turns a three.js object into bodies of a level. It imports only three's types, so any copy of three will do.
import type { BufferGeometry, InstancedMesh, LOD, Matrix4, Object3D, Mesh as ThreeMesh } from 'three';
import { checkNames, refuse } from './checks.js';
import { AmbleError } from './error.js';
import { Level, type Body, type BodyOptions } from './level.js';
import { Mesh } from './mesh.js';

export interface ObjectOptions {
  /** Gives a mesh's bodies further options, such as `oneWay` or a `material`; false leaves it out. */
  body?: (mesh: ThreeMesh) => BodyOptions | boolean | undefined;
  /** Takes objects that are not visible too, as collision meshes often are not. */
  invisible?: boolean;
  /** Makes each mesh the convex solid round its corners, as a trigger should be. Triangles have no inside. */
  convex?: boolean;
}

const optionNames = new Set(['body', 'invisible', 'convex']);

export interface AddedBody {
  body: Body;
  mesh: ThreeMesh;
  /** Its index in an InstancedMesh, or 0. */
  instance: number;
}

/** Its corners as they are drawn, after morphs and skinning. A matrix bends them, but does not move them. */
function meshOf(mesh: ThreeMesh, convex: boolean | undefined, bend?: Matrix4): Mesh | null {
  const { index, drawRange, attributes } = mesh.geometry;
  const corner = mesh.position.clone();
  const vertices = new Float32Array(3 * attributes.position.count);
  const linear = bend?.clone().setPosition(0, 0, 0);
  for (let i = 0; i < attributes.position.count; i++) {
    mesh.getVertexPosition(i, corner);
    (linear ? corner.applyMatrix4(linear) : corner).toArray(vertices, 3 * i);
  }
  const drawn = Math.min((index ?? attributes.position).count - drawRange.start, drawRange.count);
  const indices = Uint32Array.from(
    { length: drawn - (drawn % 3) },
    (_, i) => index?.getX(drawRange.start + i) ?? drawRange.start + i,
  );
  return indices.length === 0 ? null : new Mesh({ vertices, indices, convex });
}

function matricesOf(mesh: ThreeMesh): Matrix4[] {
  if (!('isInstancedMesh' in mesh)) return [mesh.matrixWorld];
  const instanced = mesh as InstancedMesh;
  return Array.from({ length: instanced.count }, (_, i) => {
    const matrix = mesh.matrixWorld.clone();
    instanced.getMatrixAt(i, matrix);
    return matrix.premultiply(mesh.matrixWorld);
  });
}

/** Null for a matrix that shears or flattens, which no body's pose and scale can do. */
function decompose(mesh: ThreeMesh, matrix: Matrix4): BodyOptions | null {
  const [position, rotation, scale] = [mesh.position.clone(), mesh.quaternion.clone(), mesh.scale.clone()];
  matrix.decompose(position, rotation, scale);
  const again = matrix.clone().compose(position, rotation.normalize(), scale).elements;
  const faithful = matrix.elements
    .slice(0, 12)
    .every((value, i) => Math.abs(value - again[i]) < 1e-6 * Math.abs(scale.getComponent(i >> 2)));
  return faithful ? { position, rotation, scale } : null;
}

/** Of an LOD it takes the finest level. Which one is visible depends on where a camera last was. */
function traverse(node: Object3D, invisible: boolean, visit: (node: Object3D) => void): void {
  visit(node);
  const levels = 'isLOD' in node ? (node as LOD).levels.map(({ object }) => object) : [];
  for (const child of node.children) {
    if (levels.includes(child) ? child === levels[0] : invisible || child.visible) traverse(child, invisible, visit);
  }
}

/** Adds a fixed body for each mesh in an object and for each instance, where they are now. Instances share triangles. */
export function addObject(level: Level, object: Object3D, options: ObjectOptions = {}): AddedBody[] {
  if (!(level instanceof Level)) refuse('level', level, "a world's level or triggers");
  if (!(object as Partial<Object3D> | undefined)?.isObject3D) refuse('object', object, 'an Object3D');
  checkNames(options, optionNames, 'addObject()');
  const added: AddedBody[] = [];
  const shared = new Map<BufferGeometry | ThreeMesh, Mesh | null>();

  function addInstance(mesh: ThreeMesh, matrix: Matrix4, more: BodyOptions): Body | null {
    const pose = decompose(mesh, matrix);
    if (pose) {
      const key = mesh.morphTargetInfluences || 'isSkinnedMesh' in mesh ? mesh : mesh.geometry;
      if (!shared.has(key)) shared.set(key, meshOf(mesh, options.convex));
      const triangles = shared.get(key);
      return triangles ? level.add({ ...pose, mesh: triangles, ...more }) : null;
    }
    // A scale of zero is how an instance is hidden.
    const bent = matrix.getMaxScaleOnAxis() === 0 ? null : meshOf(mesh, options.convex, matrix);
    try {
      return bent && level.add({ position: mesh.position.clone().setFromMatrixPosition(matrix), mesh: bent, ...more });
    } finally {
      bent?.dispose();
    }
  }

  function visit(node: Object3D): void {
    const mesh = node as ThreeMesh;
    const more = 'isMesh' in node && mesh.geometry.hasAttribute('position') && (options.body?.(mesh) ?? true);
    if (more === false) return;
    try {
      if ('isBatchedMesh' in node)
        throw new AmbleError('unsupported', 'a BatchedMesh cannot be read: add the meshes that it was made from');
      matricesOf(mesh).forEach((matrix, instance) => {
        const body = addInstance(mesh, matrix, more === true ? {} : more);
        if (body) added.push({ body, mesh, instance });
      });
    } catch (cause) {
      throw cause instanceof AmbleError
        ? new AmbleError(cause.status, `${mesh.name ? `"${mesh.name}"` : 'a mesh with no name'}: ${cause.message}`)
        : cause;
    }
  }

  try {
    object.updateWorldMatrix(true, false);
    object.updateMatrixWorld(true);
    const { invisible = false } = options;
    if (object.visible || invisible) traverse(object, invisible, visit);
    return added;
  } catch (cause) {
    for (const { body } of added) body.dispose();
    throw cause;
  } finally {
    for (const mesh of shared.values()) mesh?.dispose();
  }
}
