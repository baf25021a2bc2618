import { isAbsolute, join } from 'node:path'
import { defineConfig } from 'vite'
import { BUILD_DIR } from './scripts/paths.mjs'

// One build for all entries, so that they share chunks: each must recognise the groups that another opened.
const LIBRARY = {
  folder: 'lib',
  entry: {
    index: 'src/entries/index.ts',
    harmony: 'src/entries/harmony.ts',
    match: 'src/entries/match.ts',
    node: 'src/entries/node.ts',
    pairing: 'src/entries/pairing.ts',
    react: 'src/entries/react.ts',
    server: 'src/entries/server.ts',
  },
}
const COMMAND = { folder: 'command', entry: { tandem: 'src/cli/tandem/main.ts' } }

/** Builds the library, or with `--mode command` the `tandem` command. */
export default defineConfig(({ mode }) => {
  const { folder, entry } = mode === 'command' ? COMMAND : LIBRARY
  return {
    publicDir: false,
    build: {
      outDir: join(BUILD_DIR, folder),
      lib: { entry, formats: ['es'] },
      target: 'es2022',
      minify: false,
      sourcemap: true,
      // Packages stay outside the bundle: Yjs breaks when a page loads two copies of it.
      rolldownOptions: {
        external: (id) => /^[@#a-z]/.test(id) && !isAbsolute(id),
        output: { banner: ({ name, isEntry }) => (isEntry && name === 'react' ? '"use client";' : '') },
      },
    },
  }
})
