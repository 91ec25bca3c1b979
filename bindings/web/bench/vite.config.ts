export default {
  build: { outDir: '../../../build-web/bench', emptyOutDir: true, minify: false, chunkSizeWarningLimit: 20000 },
};
