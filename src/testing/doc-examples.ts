import { mkdirSync, mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { ROOT } from '../../scripts/paths.mjs'

export interface Example {
  readonly language: string
  /** The rest of the fence's first line. */
  readonly title: string
  readonly code: string
}

/** The fenced code of a page, whose path is given from the checkout's root. */
export function examplesIn(page: string): Example[] {
  const fences = readFileSync(join(ROOT, page), 'utf8').matchAll(/^```(\w*) ?(.*)\n([^]*?)^```$/gm)
  return Array.from(fences, ([, language = '', title = '', code = '']) => ({ language, title, code }))
}

/** An empty folder inside the checkout, where packages resolve. */
export function scratchFolder(): { readonly path: string; readonly remove: () => void } {
  mkdirSync(join(ROOT, '.builds'), { recursive: true })
  const path = mkdtempSync(join(ROOT, '.builds', 'examples-'))
  return { path, remove: () => rmSync(path, { recursive: true, force: true }) }
}
