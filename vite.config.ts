import { Server } from 'node:http'
import { join } from 'node:path'
import react from '@vitejs/plugin-react'
import { defineConfig, type Plugin } from 'vite'
import { VitePWA } from 'vite-plugin-pwa'
import { BUILD_TARGET, fetchRoomEarly, precompress } from './scripts/app-build.mjs'
import { BUILD_DIR } from './scripts/paths.mjs'
import { CONFIG_PATH, sendAppConfig } from './src/server/app-config.ts'
import { attachSignalling } from './src/server/signalling/signalling.ts'

const THEME_COLOUR = '#14122b'

/** Gives the hot-reload server the two routes of `tandem serve` that the app needs. */
function devSignalling(): Plugin {
  return {
    name: 'tandem:dev-signalling',
    configureServer({ httpServer, middlewares }) {
      if (!(httpServer instanceof Server)) throw new Error('Signalling needs a plain HTTP dev server')
      const signalling = attachSignalling(httpServer)
      httpServer.once('close', () => void signalling.close())
      middlewares.use(CONFIG_PATH, (_request, response) => sendAppConfig(httpServer, response))
    },
  }
}

export default defineConfig({
  // Relative URLs let the app run under any sub-path.
  base: './',
  build: {
    outDir: join(BUILD_DIR, 'app'),
    target: BUILD_TARGET,
    // WebKit remembers a failed `modulepreload` across reloads, so one lost request would break the app for good.
    modulePreload: false,
    // A browser asks a server for six files at a time, so the styles travel as one.
    cssCodeSplit: false,
  },
  optimizeDeps: { entries: ['index.html'] },
  server: { watch: { ignored: ['**/.builds/**'] } },
  plugins: [
    react(),
    devSignalling(),
    fetchRoomEarly(),
    VitePWA({
      // The app registers the worker and chooses when to update, so that no match is interrupted.
      registerType: 'prompt',
      injectRegister: false,
      // Every file is precached, lazy chunks too, so that one visit is enough to play offline.
      includeManifestIcons: false,
      workbox: {
        globPatterns: ['**/*'],
        globIgnores: ['config.json', 'manifest.webmanifest', '**/*.{br,gz}'],
        // Routes live in the fragment, so any other path, such as /healthz, belongs to the server.
        navigateFallback: null,
        clientsClaim: true,
      },
      manifest: {
        name: 'Tandem',
        short_name: 'Tandem',
        description: 'Games for two phones, paired with one scan',
        display: 'standalone',
        theme_color: THEME_COLOUR,
        background_color: THEME_COLOUR,
        icons: [
          { src: 'icon.svg', sizes: 'any', type: 'image/svg+xml' },
          { src: 'icon-192.png', sizes: '192x192', type: 'image/png' },
          { src: 'icon-512.png', sizes: '512x512', type: 'image/png' },
          { src: 'icon-maskable-512.png', sizes: '512x512', type: 'image/png', purpose: 'maskable' },
        ],
      },
    }),
    precompress(),
  ],
})
