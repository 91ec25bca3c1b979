// Usage: node wasi.cjs PROGRAM.wasm
const {readFileSync} = require('node:fs');
const {WASI} = require('node:wasi');

const wasi = new WASI({version: 'preview1', args: process.argv.slice(2), returnOnExit: true});
const program = new WebAssembly.Module(readFileSync(process.argv[2]));
process.exitCode = wasi.start(new WebAssembly.Instance(program, {wasi_snapshot_preview1: wasi.wasiImport}));
