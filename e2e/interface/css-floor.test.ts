import stylelint from 'stylelint'
import { expect, test } from 'vitest'

async function complaints(code: string): Promise<string[]> {
  const { results } = await stylelint.lint({ code, codeFilename: 'src/app/sample.css' })
  return results.flatMap(({ warnings }) => warnings.map(({ text }) => text))
}

test.each([
  'a:has(b) { top: 0 }',
  'a:popover-open { top: 0 }',
  '@container (min-width: 1px) { a { top: 0 } }',
  'a { container-type: size }',
  'a { width: 1cqmin }',
  'a { height: 1dvh }',
  'a { color: color-mix(in srgb, red, blue) }',
  'a { color: light-dark(red, blue) }',
  'a { scale: 2 }',
  'a { grid-template-rows: subgrid }',
  'a { overflow: clip }',
])('the linter refuses what the oldest browsers lack: %s', async (code) => {
  expect(await complaints(code)).not.toEqual([])
})

test('the linter accepts what they have, and nesting, which the build rewrites', async () => {
  expect(await complaints('a:is(b) { inset: 0; aspect-ratio: 1; i { top: 0 } }')).toEqual([])
})
