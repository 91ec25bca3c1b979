export default {
  base: './',
  build: { outDir: '../../../build-web/page', emptyOutDir: true, chunkSizeWarningLimit: 1000 },
  preview: { host: '127.0.0.1' },
};
