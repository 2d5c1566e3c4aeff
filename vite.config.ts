import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin, type UserConfig } from 'vite';

const page: UserConfig = {
  plugins: [react()],
  build: { outDir: '../dist/client', emptyOutDir: true, chunkSizeWarningLimit: 1700 },
};

/** Keeps out of the player what a replay never shows, and the font's second format. */
const leanPlayer: Plugin = {
  name: 'lean-player',
  enforce: 'pre',
  load: (id) => (/\/client\/panels\/(?!files\/)[^/]+\/feature\.ts$/.test(id) ? 'export default {};' : null),
  transform: (code, id) => (/@fontsource\/.*\.css$/.test(id) ? code.replace(/, url\([^)]*\.woff\)[^;]*/, '') : null),
};

/** One script and one style sheet, which the server puts into each replay's file. */
const player: UserConfig = {
  plugins: [react(), leanPlayer],
  publicDir: false,
  define: { 'process.env.NODE_ENV': '"production"' },
  build: {
    outDir: '../dist/player',
    emptyOutDir: true,
    reportCompressedSize: false,
    license: { fileName: 'licences.md' },
    lib: {
      entry: 'player/main.tsx',
      name: 'player',
      formats: ['iife'],
      fileName: () => 'player.js',
      cssFileName: 'player',
    },
  },
};

export default defineConfig(({ mode }) => ({ root: 'client', ...(mode === 'player' ? player : page) }));
