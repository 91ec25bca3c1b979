// What only the headers know, as clang reads them: functions, constants, and the comments on members.
import { execFileSync } from 'node:child_process';

interface Node {
  kind: string;
  name?: string;
  text?: string;
  value?: string;
  type?: { qualType: string; desugaredQualType?: string };
  inner?: Node[];
}

export interface Constant {
  name: string;
  value: number;
  comment: string;
}

export interface Declared {
  name: string;
  result: string;
  parameters: { name: string; type: string }[];
}

const flags = ['--target=wasm32-wasi', '-I../../include', 'native/glue.c'];
const clang = (...more: string[]): string =>
  execFileSync('clang', [...flags, ...more], { encoding: 'utf8', maxBuffer: 1 << 28 });
const tree = JSON.parse(clang('-fsyntax-only', '-fparse-all-comments', '-Xclang', '-ast-dump=json')) as Node;

const children = (node: Node | undefined, kind: string): Node[] =>
  node?.inner?.filter((child) => child.kind === kind) ?? [];
const textOf = (node: Node): string => node.text ?? node.inner?.map(textOf).join('') ?? '';
const commentOn = (node: Node): string => children(node, 'FullComment').map(textOf).join('').trim();
const valueOf = (node: Node): string | undefined => node.value ?? (node.inner && valueOf(node.inner[0]));

export const functions: Declared[] = children(tree, 'FunctionDecl').map((node) => ({
  name: node.name ?? '',
  result: node.type?.qualType.split('(')[0].trim() ?? '',
  parameters: children(node, 'ParmVarDecl').map(({ name = '', type }) => ({ name, type: type?.qualType ?? '' })),
}));

const enums: Constant[][] = children(tree, 'EnumDecl').map((node) =>
  children(node, 'EnumConstantDecl').map((constant) => ({
    name: constant.name ?? '',
    value: Number(valueOf(constant)),
    comment: commentOn(constant),
  })),
);

/** The constants that are listed with this one. */
export function enumWith(name: string): Constant[] {
  const found = enums.find((list) => list.some((constant) => constant.name === name));
  if (!found) throw new Error(`the headers have no ${name}`);
  return found;
}

/** The macros that are plain whole numbers. */
export const macros = [...clang('-E', '-dM').matchAll(/^#define (AMBLE_\w+) (\d+)u?$/gm)].map(([, name, value]) => ({
  name,
  value,
}));

export function commentOnMember(record: string, member: string): string {
  const definition = children(tree, 'RecordDecl').find((node) => node.name === record && node.inner);
  return children(definition, 'FieldDecl')
    .filter((node) => node.name === member)
    .map(commentOn)
    .join('');
}
