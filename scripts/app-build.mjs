// What the app's build does besides bundling.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { brotliCompressSync, gzipSync } from 'node:zlib'
import { BUILD_DIR, ROOT } from './paths.mjs'

/** @type {{ browserslist: string[] }} */
const { browserslist } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'))

/** The oldest browsers, as Vite names them: `ios_saf >= 15.4` is `ios15.4`. */
export const BUILD_TARGET = browserslist.map((query) => query.replace(/(_saf)? >= /, ''))

/** What a room's first screen loads on demand. */
const ROOM_MODULES = ['src/app/screens.tsx', 'src/app/rooms/background.ts']

/**
 * On an invite or in a room, asks for all of the room's code while the app's first file is still on its way. Found one
 * import at a time, it would take several more round trips. This rides on theme.js, which is the first to arrive.
 * @returns {import('vite').Plugin}
 */
export function fetchRoomEarly() {
  let fileName = ''
  return {
    name: 'tandem:fetch-room-early',
    apply: 'build',
    generateBundle(_options, bundle) {
      const chunks = Object.values(bundle).filter((file) => file.type === 'chunk')
      const files = new Set(
        ROOM_MODULES.map(
          (path) =>
            chunks.find(({ moduleIds }) => moduleIds.some((id) => id.endsWith(path)))?.fileName ??
            this.error(`No chunk holds ${path}`),
        ),
      )
      for (const file of files)
        for (const imported of chunks.find((chunk) => chunk.fileName === file)?.imports ?? [])
          files.add(imported)
      const urls = JSON.stringify([...files].map((file) => `../${file}`))
      const source = `${readFileSync(join(ROOT, 'public', 'theme.js'), 'utf8')}
// Once the page is parsed, since these import the app's first file, which looks for its element.
document.addEventListener('readystatechange', () => {
  if (/^#\\/(join|with)\\//.test(location.hash)) for (const url of ${urls}) import(url).catch(() => {})
}, { once: true })
`
      fileName = this.getFileName(this.emitFile({ type: 'asset', name: 'theme.js', source }))
    },
    transformIndexHtml: { order: 'post', handler: (html) => html.replace('./theme.js', `./${fileName}`) },
  }
}

/**
 * Leaves a `.br` and a `.gz` beside each text file, for `tandem serve` and for static hosts that look for them.
 * @returns {import('vite').Plugin}
 */
export function precompress() {
  return {
    name: 'tandem:precompress',
    apply: 'build',
    closeBundle: {
      // After the service worker is written.
      order: 'post',
      sequential: true,
      handler() {
        const folder = join(BUILD_DIR, 'app')
        for (const name of readdirSync(folder, { recursive: true, encoding: 'utf8' })) {
          if (!/\.(js|css|svg)$/.test(name)) continue
          const bytes = readFileSync(join(folder, name))
          writeFileSync(join(folder, `${name}.br`), brotliCompressSync(bytes))
          writeFileSync(join(folder, `${name}.gz`), gzipSync(bytes, { level: 9 }))
        }
      },
    },
  }
}
