export { decodePosture } from './base-character.js';
export { Camera } from './camera.js';
export { Character, type Future } from './character.js';
export { Checkpoint } from './checkpoint.js';
export { Crowd } from './crowd.js';
export { AmbleError } from './error.js';
export { Button, ModeWords as modes, Tile, presets } from './generated/library.js';
export type {
  BodyDesc,
  BodyDesc2D,
  CameraState,
  Capsule,
  Condition,
  EventType,
  Foothold,
  Gait,
  Gravity,
  Hit,
  Intent,
  JumpArc,
  Keys,
  Layers,
  Material,
  Mode,
  Motion,
  Plane,
  Pose,
  Posture,
  Preset,
  Quat,
  Status,
  Surface,
  Touch,
  Vec2,
  Vec3,
  View,
  View2D,
  Water,
  WorldEvent,
} from './generated/library.js';
export { keys, type CharacterOptions, type CharacterSettings, type Key } from './keys.js';
export { Body, Level, type BodyOptions } from './level.js';
export { Mesh, type MeshOptions } from './mesh.js';
export { Body2D, Character2D, type Intent2D } from './planar.js';
export type { QueryOptions } from './query.js';
export { Terrain, type TerrainOptions } from './terrain.js';
export type { OwnMode, Tick, TickCallback } from './tick.js';
export { TileMap, type TileKindOptions, type TileMapOptions } from './tiles.js';
export { init, type WasmSource } from './wasm.js';
export { World, type WorldOptions } from './world.js';
export { World2D, type Hit2D, type World2DOptions, type WorldEvent2D } from './world2d.js';
