import { readdirSync, readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import type { CompatData, Identifier } from '@mdn/browser-compat-data'
import { BUILD_DIR } from '../../scripts/paths.mjs'
import { pair } from '../harness/pairing.ts'
import { addNote, button, message, note, openTab, say } from '../harness/sheet.ts'
import { startSolo, startTogether } from '../harness/start-game.ts'
import { expect, test } from '../harness/test.ts'

// The linter reads our own source. These tests cover the packages too, and members that it cannot tell by name.
const OLDEST = { safari_ios: '15.4', chrome_android: '99' } as const
/** Playwright's own scripts in the page need these. */
const KEPT = ['Iterator', 'AsyncIterator', 'EventTarget', 'constructor']

/** `[owner, member]` of all that one of the oldest browsers lacks and a later version of it has. */
function laterFeatures(): (readonly [string, string])[] {
  const { api, javascript }: CompatData = createRequire(import.meta.url)('@mdn/browser-compat-data')
  const isLater = ({ __compat }: Identifier): boolean =>
    Object.entries(OLDEST).some(([browser, oldest]) => {
      const statements = [__compat?.support[browser as keyof typeof OLDEST] ?? []].flat()
      const versions = statements.flatMap(({ version_added, prefix, alternative_name, flags }) =>
        version_added && !prefix && !alternative_name && !flags
          ? [parseFloat(version_added.replace('≤', ''))]
          : [],
      )
      return versions.length > 0 && Math.min(...versions) > parseFloat(oldest)
    })
  return Object.entries({ ...api, ...javascript.builtins })
    .flatMap(([owner, members]) =>
      isLater(members)
        ? [['globalThis', owner] as const]
        : Object.entries(members as Identifier)
            .filter(([member, feature]) => member !== '__compat' && isLater(feature as Identifier))
            .map(([member]) => [owner, member.replace(/_static$/, '')] as const),
    )
    .filter(([, member]) => !KEPT.includes(member))
}

/** Runs in the page. */
function removeFeatures(features: (readonly [string, string])[]): void {
  for (const [name, member] of features) {
    const owner = name === 'TypedArray' ? Object.getPrototypeOf(Uint8Array) : Reflect.get(globalThis, name)
    for (const holder of name === 'Window' ? [globalThis] : [owner, owner?.prototype])
      if (holder) Reflect.deleteProperty(holder, member)
  }
}

test('with all that came after the oldest browsers taken away, two phones pair, share and play @slow', async ({
  server,
  newDevice,
}) => {
  const [ann, ben] = [await newDevice(), await newDevice()]
  const features = laterFeatures()
  for (const { page } of [ann, ben]) await page.addInitScript(removeFeatures, features)
  await pair(ann, ben, server.origin)
  expect(
    await ann.page.evaluate(() => [
      'toSorted' in [],
      'timeout' in AbortSignal,
      'popover' in document.body,
      'roundRect' in CanvasRenderingContext2D.prototype,
    ]),
  ).toEqual([false, false, false, false])

  await say(ann, 'Hello www.example.org')
  await openTab(ben, 'Chat')
  await expect(message(ben, 'Hello')).toBeVisible()
  await addNote(ben, 'Picnic', 'On Sunday', ['bread'])
  await openTab(ann, 'Notes')
  await expect(note(ann, 'Picnic')).toBeVisible()
  await openTab(ann, 'Backup')
  await Promise.all([ann.page.waitForEvent('download'), button(ann, 'Save a backup').click()])
  await ann.page.keyboard.press('Escape')
  await startTogether(ann, ben, 'maze', { mode: 'arcade' })
  await ben.waitForFrame('monsters on the move', ({ tick }) => tick > 10)

  await ben.page.close()
  for (const game of ['snake', 'hide', 'puzzle', 'gomoku']) {
    await ann.open(`${server.origin}/#/`)
    await startSolo(ann, game, {})
    await expect(ann.boardIn('playing')).toHaveAttribute('data-game', game)
    if (game === 'gomoku') await button(ann, 'H8, free').click()
    else for (const direction of ['Up', 'Left', 'Down'] as const) await ann.steer(direction)
    await expect(ann.board).not.toHaveAttribute('data-tick', '0')
  }
})

test('no script of the app has a lookbehind, which Safari before 16.4 cannot read', () => {
  const folder = join(BUILD_DIR, 'app', 'assets')
  const scripts = readdirSync(folder).filter((name) => name.endsWith('.js'))
  expect(scripts).not.toEqual([])
  expect(scripts.filter((name) => /\(\?<[=!]/.test(readFileSync(join(folder, name), 'utf8')))).toEqual([])
})

test('an older browser is told so, and the app does not start', async ({ phone: { page } }) => {
  const notice = page.getByRole('heading', { name: 'This browser is too old for Tandem' })
  await expect(page.getByTestId('invite')).toBeVisible()
  await expect(notice).toBeHidden()
  await page.addInitScript(() => Reflect.deleteProperty(window, 'CSSLayerBlockRule'))
  await page.reload()
  await expect(notice).toBeVisible()
  await expect(page.getByTestId('invite')).toBeHidden()
})
