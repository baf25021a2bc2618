// What an app downloads for a program, once Vite has built it for production.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { ROOT } from '../../scripts/paths.mjs'
import { run } from './outside.ts'

interface Chunk {
  readonly file: string
  readonly imports?: string[]
}

export interface Weight {
  /** Gzipped, of the scripts that the page loads by itself. */
  readonly first: number
  /** Gzipped, of all scripts but WebRTC's. */
  readonly whole: number
  /** The files of packages that are in any script. */
  readonly modules: string[]
}

/** `project` has the package installed. */
export async function weigh(project: string, program: string): Promise<Weight> {
  const app = join(project, 'weighed')
  mkdirSync(app)
  writeFileSync(join(app, 'index.html'), '<script type="module" src="./main.js"></script>')
  writeFileSync(join(app, 'main.js'), program)
  const vite = join(ROOT, 'node_modules/vite/bin/vite.js')
  await run(app, process.execPath, vite, 'build', '--manifest', '--sourcemap', 'hidden')

  const read = (file: string) => readFileSync(join(app, 'dist', file))
  const chunks: Record<string, Chunk> = JSON.parse(String(read('.vite/manifest.json')))
  const withImports = (name: string): string[] => [
    chunks[name].file,
    ...(chunks[name].imports ?? []).flatMap(withImports),
  ]
  const bytesOf = (files: string[]) => files.reduce((sum, file) => sum + gzipSync(read(file)).length, 0)
  const all = Object.values(chunks).map(({ file }) => file)
  const first = new Set(withImports('index.html'))
  return {
    first: bytesOf([...first]),
    whole: bytesOf(all.filter((file) => !basename(file).startsWith('webrtc-room'))),
    modules: all.flatMap((file) =>
      JSON.parse(String(read(`${file}.map`))).sources.map((source: string) =>
        join(app, 'dist/assets', source),
      ),
    ),
  }
}
