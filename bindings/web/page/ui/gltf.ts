// Reads the files that were dropped on the page. It asks no server for anything that they name.
import type { Group } from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { DRACOLoader, DRACO_GLTF_CONFIG } from 'three/addons/loaders/DRACOLoader.js';
import { GLTFLoader, type GLTFLoaderPlugin, type GLTFParser } from 'three/addons/loaders/GLTFLoader.js';

const MOST_BYTES = 256 * 2 ** 20;

// Those that bear on geometry and are read, and those that bear only on looks.
const understood =
  /^(KHR_draco_mesh_compression|KHR_mesh_quantization|(KHR|EXT)_meshopt_compression|EXT_mesh_gpu_instancing)$|^(KHR|EXT)_(materials|texture|lights)_/;

interface Linked {
  uri?: string;
}

interface Json {
  extensionsRequired?: string[];
  buffers?: Linked[];
  images?: Linked[];
}

// A blank picture, for a texture that did not come along.
const BLANK = 'data:image/gif;base64,R0lGODlhAQABAIAAAP///wAAACwAAAAAAQABAAACAkQBADs=';

/** Runs before anything is loaded, and points each link at the file of that name. */
function linkFiles({ json }: GLTFParser, urls: Map<string, string>): GLTFLoaderPlugin {
  const { extensionsRequired = [], buffers = [], images = [] } = json as Json;
  const unknown = extensionsRequired.find((name) => !understood.test(name));
  if (unknown !== undefined) throw new Error(`it requires the extension ${unknown}, which this page cannot read`);
  for (const linked of [...buffers, ...images]) {
    if (linked.uri === undefined || linked.uri.startsWith('data:')) continue;
    const name = linked.uri.split(/[\\/]/).at(-1) ?? '';
    linked.uri = urls.get(name) ?? urls.get(decodeURIComponent(name)) ?? (images.includes(linked) ? BLANK : undefined);
    if (linked.uri === undefined) throw new Error(`it needs "${decodeURIComponent(name)}": drop the two together`);
  }
  return { name: 'dropped files' };
}

export async function readGltf(main: File, files: File[]): Promise<Group> {
  if (main.size > MOST_BYTES) throw new Error('it is larger than 256 MB');
  if ((await main.slice(0, 64).text()).includes('git-lfs'))
    throw new Error('it is a Git LFS pointer, and not the file itself');
  const urls = new Map(files.map((file) => [file.name, URL.createObjectURL(file)]));
  const draco = new DRACOLoader().setDecoderPath(DRACO_GLTF_CONFIG);
  try {
    const loader = new GLTFLoader().setDRACOLoader(draco).setMeshoptDecoder(MeshoptDecoder);
    return (await loader.register((parser) => linkFiles(parser, urls)).parseAsync(await main.arrayBuffer(), '')).scene;
  } catch (error) {
    const damaged = error instanceof SyntaxError || error instanceof RangeError || error instanceof TypeError;
    throw damaged ? new Error(`it is cut off, damaged or not glTF (${error.message})`) : error;
  } finally {
    draco.dispose();
    urls.forEach((url) => {
      URL.revokeObjectURL(url);
    });
  }
}
