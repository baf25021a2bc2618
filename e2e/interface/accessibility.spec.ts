// One tour of every screen and dialog. It finds its way by test id and structure, which no language changes.
import { join } from 'node:path'
import type { Locator } from '@playwright/test'
import { audit, lengthenResult } from '../harness/audit.ts'
import { fitCamera } from '../harness/camera.ts'
import { Device } from '../harness/device.ts'
import { invite, openPaired, openRoom, pair } from '../harness/pairing.ts'
import { startParty, startSolo } from '../harness/start-game.ts'
import { expect, test, testWithMailbox } from '../harness/test.ts'
import { SAMPLES } from '../release-1/profile.ts'

const BACKUP = join(SAMPLES, 'backup.json')

/** Options under which a match lasts while nobody steers. */
const CALM = {
  maze: { mode: 'arcade', monsters: '0' },
  snake: { wrap: 'true' },
  gomoku: {},
  hide: { seconds: '60' },
  puzzle: { size: '3' },
}

/** Audits the page once it shows `landmark`. */
async function stop(name: string, landmark: Locator): Promise<void> {
  await expect(landmark.first()).toBeVisible()
  await audit(landmark.page(), name)
}

function skipTo(device: Device, phase: 'playing' | 'over'): Promise<void> {
  return device.waitToSee(device.boardIn(phase), 30_000)
}

async function go({ page }: Device, path: string): Promise<void> {
  await page.evaluate((hash) => (location.hash = hash), path)
}

for (const [language, locale] of [
  ['en', 'en-GB'],
  ['zh-Hans', 'zh-CN'],
] as const) {
  test.describe(language, () => {
    // Without a service worker, a test can refuse the page one of its files.
    test.use({ locale, serviceWorkers: 'block', contextOptions: { reducedMotion: 'reduce' } })

    test('home, settings and the screens that say what went wrong @slow', async ({ phone }) => {
      const { page } = phone
      await expect(page.locator('html')).toHaveAttribute('lang', language)
      await stop('home', page.getByTestId('invite'))
      await page.getByTestId('settings').click()
      await stop('settings', page.getByTestId('theme'))
      await go(phone, '/join/cut-off')
      await stop('join-problem', page.getByRole('alert'))
      await go(phone, '/invite/ended')
      await stop('invite-ended', page.locator('.problem ~ [href="#/invite"]'))
      await go(phone, '/restore')
      await stop('restore', page.locator('.restore .primary'))
      await page.locator('input[type=file]').setInputFiles(BACKUP)
      await stop('restore-who', page.getByTestId('backup-author'))
      await page.locator('.restore .primary').click()
      await stop('restored', page.locator('.restore a'))
      await page.locator('.restore a').click()
      await stop('room-of-one', page.getByTestId('add-person'))
      await go(phone, '/quick')
      await stop('quick-match', page.locator('.message .lead'))
      await go(phone, '/solo/maze')
      await expect(page.getByTestId('start')).toBeVisible()

      const tab = await Device.create(page.context())
      await tab.open(page.url())
      await stop('other-tab', tab.page.getByRole('alert'))
      expect(tab.faults).toEqual([])
      await tab.page.close()

      await page.route('**/assets/enter-*.js', (route) => route.abort())
      await go(phone, '/enter')
      await stop('crash', page.getByRole('alert'))
      // This error and no other must have been logged. Left on the list, it would fail the test.
      expect(phone.faults).toEqual([expect.stringContaining('Failed to fetch dynamically imported module')])
      Reflect.set(phone.faults, 'length', 0)
    })

    test('every game: options, play, pause and result @slow', async ({ server, newDevice }) => {
      test.slow()
      const phone = await newDevice()
      const { page, board } = phone
      await phone.useFakeClock()
      await phone.open(server.origin)
      // As wide as any name that the app makes up.
      await page.locator('.device-name input').fill('Copper Badger')
      await page.keyboard.press('Enter')
      const endings: Record<string, () => Promise<void>> = {
        maze: () => restart('maze', { monsters: '4' }),
        snake: () => restart('snake', { level: '8', wrap: 'false' }, 'bot'),
        hide: () => restart('hide', { seconds: '10' }),
        async gomoku() {
          await page.locator('.gomoku-actions button').last().click()
          await page.locator('.gomoku-actions button').first().click()
        },
        puzzle: () => page.locator('.puzzle-buttons button').nth(1).click(),
      }

      async function restart(...setup: [string, Record<string, string>, string?]): Promise<void> {
        await go(phone, '/')
        await startSolo(phone, ...setup)
      }

      for (const [game, options] of Object.entries(CALM)) {
        await page.getByTestId(`solo-${game}`).click()
        await stop(`${game}-options`, page.getByTestId('start'))
        await restart(game, options)
        await skipTo(phone, 'playing')
        await stop(`${game}-playing`, board)
        await page.keyboard.press('Escape')
        await stop(`${game}-paused`, page.locator('.panel'))
        await page.keyboard.press('Escape')
        await skipTo(phone, 'playing')
        await endings[game]!()
        await skipTo(phone, 'over')
        await stop(`${game}-result`, page.locator('.result'))
        await go(phone, '/')
      }
      for (const game of ['maze', 'snake'] as const) {
        await restart(game, CALM[game], 'shared-device')
        await stop(`${game}-two-pads`, page.locator('.pad + .pad'))
      }
      await page.keyboard.press('r')
      await stop('restart-question', page.getByRole('dialog'))
      await page.getByRole('dialog').locator('.primary').click()
      await page.locator('.play-bar button').first().click()
      await stop('home-unfinished', page.locator('.shortcut'))
      await page.getByTestId('solo-maze').click()
      await stop('options-unfinished', page.locator('.danger'))
    })

    test('pairing by a typed code and by two QR codes @slow', async ({ server, newDevice }) => {
      const [inviter, joiner] = [await newDevice(), await newDevice()]
      const { page } = joiner
      await fitCamera(joiner, 'denied')
      await fitCamera(inviter, 'working')
      await invite(inviter, server.origin)
      const code = inviter.page.getByTestId('invite-code')
      await stop('invite', code)
      await joiner.open(`${server.origin}/#/enter`)
      await stop('enter-without-camera', page.getByRole('alert'))
      await page.getByRole('textbox').fill(await code.innerText())
      await page.keyboard.press('Enter')
      await stop('check-symbols', page.locator('.check-symbols'))
      await stop('confirm-symbols', inviter.page.getByRole('dialog'))

      for (const device of [inviter, joiner]) await go(device, '/offline')
      await stop('two-codes', page.locator('.message .muted'))
      await inviter.page.locator('.message .primary').click()
      await stop('two-codes-offer', inviter.page.locator('.qr-code'))
      const offer = await inviter.page.getByRole('textbox').inputValue()
      await inviter.page.locator('.offline-code .primary').click()
      await stop('two-codes-scanner', inviter.page.getByTestId('scanner'))
      await page.locator('.message button').last().click()
      await stop('two-codes-paste', page.getByRole('textbox'))
      await page.getByRole('textbox').fill('not a code')
      await page.keyboard.press('Enter')
      await stop('two-codes-refused', page.locator('.offline-reader section [role="alert"]'))
      await page.getByRole('textbox').fill(offer)
      await page.keyboard.press('Enter')
      await stop('two-codes-reply', page.locator('.qr-code'))
    })

    test('with no server, and with no storage @slow', async ({ server, newDevice }) => {
      const [host, guest, newcomer] = [await newDevice(), await newDevice(), await newDevice()]
      // Each screen is opened while the server is up, because no service worker has its code.
      await newcomer.open(`${server.origin}/#/quick`)
      await expect(newcomer.page.locator('.message .lead')).toBeVisible()
      await pair(host, guest, server.origin)
      await guest.page.addInitScript(() => {
        indexedDB.open = () => {
          throw new DOMException('No storage', 'UnknownError')
        }
      })
      await guest.page.goto('about:blank')
      await guest.open(server.origin)
      await startSolo(guest, 'maze', CALM.maze)
      await guest.waitForPhase('playing')
      await stop('not-saving', guest.page.locator('.not-saving'))
      await guest.page.close()

      await server.stop()
      await stop('quick-match-no-server', newcomer.page.getByRole('alert'))
      await stop('lobby-no-server', host.page.getByTestId('no-path'))
      await go(host, '/invite')
      await stop('invite-no-server', host.page.getByRole('alert'))
    })

    test('with a partner: lobby, sheets, a match, their absence and home @slow', async ({
      server,
      newDevice,
    }) => {
      const [host, guest] = [await newDevice(), await newDevice()]
      const { page } = host
      const sheet = page.locator('.sheet')
      const tabs = sheet.locator('.sheet-bar button')
      await openPaired(host, guest, server.origin)
      await stop('lobby', page.getByTestId('seat-A'))
      await page.locator('.reactions > button').click()
      await page.locator('.reaction-picker button').first().click()
      await page.locator('.reactions > button').click()
      await stop('reactions', page.locator('.reaction-picker'))
      await page.keyboard.press('Escape')

      await page.getByTestId('open-chat').click()
      await page.getByTestId('chat-input').fill('Ready when you are. 准备好了吗？')
      await page.getByTestId('chat-input').press('Enter')
      await stop('chat', page.getByTestId('chat-message'))
      await page.getByTestId('open-notes').click()
      await sheet.locator('.primary').click()
      await sheet.getByRole('textbox').first().fill('Picnic')
      await sheet.locator('.note-form > .button').click()
      await sheet.getByRole('textbox').last().fill('Bread\nCheese')
      await stop('note-form', sheet.locator('.note-form'))
      await sheet.locator('.primary').click()
      await stop('notes', sheet.getByRole('checkbox'))
      await sheet.locator('.note [data-removes]').click()
      await sheet.locator('.note-bin summary').press('Enter')
      await stop('note-deleted', sheet.locator('.note-bin .note'))
      for (const [at, name] of ['inspector', 'backup'].entries()) {
        await page.getByTestId('open-people').click()
        await sheet
          .locator('.members > .button-row > button')
          .nth(1 - at)
          .click()
        await stop(name, sheet.locator(at === 0 ? 'table' : '.backup'))
      }
      await sheet.locator('input[type=file]').setInputFiles(BACKUP)
      await stop('backup-of-another-room', sheet.getByTestId('backup-author'))
      await tabs.last().click()

      await page.getByTestId('pick-puzzle').click()
      await stop('lobby-puzzle', page.locator('.puzzle-picker'))
      await page.getByTestId('seat-A').click()
      await stop('race', page.locator('[data-phase="playing"]'))
      await page.locator('.play-bar > button').first().click()
      await stop('leave', page.locator('dialog:modal'))
      await page.locator('dialog:modal .danger').click()
      await stop('partner-left', guest.page.locator('.result'))
      await guest.page.locator('.result .primary').click()

      await page.getByTestId('pick-snake').click()
      await page.getByTestId('option-wrap').selectOption('true')
      await page.getByTestId('seat-A').click()
      await stop('duel', page.locator('[data-phase="playing"]'))
      await guest.page.keyboard.press('r')
      await stop('restart-request', page.locator('.toast button'))
      await guest.page.close()
      await stop('partner-away', page.locator('.absence'))

      await go(host, '/')
      await stop('home-with-partner', page.getByTestId('partner'))
      await page.getByTestId('partner').getByRole('button').click()
      await stop('rename-partner', page.getByRole('dialog'))
      await page.getByRole('dialog').locator('.danger').click()
      await stop('forget-partner', page.locator('dialog > p'))
    })

    test('a party: four seats, a stand-in, leaving, places and the room table @slow', async ({
      server,
      newDevice,
    }) => {
      const [ann, ben, cat] = [await newDevice(), await newDevice(), await newDevice()]
      const { page } = ann
      await openRoom([ann, ben, cat], server.origin)
      // Snakes that nobody steers soon leave the bot alone.
      await startParty([ann, ben, cat], 'snake', { level: '8' }, 4)
      await page.locator('.places').waitFor()
      await lengthenResult(page)
      await stop('party-result', page.locator('.places'))
      // The maze's layout, without the minutes that its match would take.
      await page.locator('.play').evaluate((play) => play.classList.remove('long-board'))
      await audit(page, 'party-result-square', { axe: false })
      for (const device of [ann, ben, cat]) await device.page.locator('.result button').last().click()
      await stop('room-table', page.getByTestId('standings'))

      await startParty([ann, ben, cat], 'maze', { monsters: '0' }, 4)
      await cat.page.close()
      await page.locator('.stand-in').waitFor()
      await page.keyboard.press('Escape')
      await stop('party-stand-in', page.locator('.panel .primary'))
      await page.locator('.play-bar > button').first().click()
      await stop('party-leave', page.locator('dialog:modal'))
    })

    testWithMailbox(
      'a room of three: people, seats, gomoku apart, Reconnect and removal @slow',
      async ({ server, newDevice }) => {
        test.slow()
        const [ann, ben, cy] = [await newDevice(), await newDevice(), await newDevice()]
        const { page } = ann
        const manage = (name: string) =>
          page.locator('.members li', { hasText: name }).getByRole('button').click()
        await openPaired(ann, ben, server.origin)
        const room = new URL(page.url()).hash
        await page.getByTestId('add-person').click()
        await stop('add-person', page.getByTestId('invite-link'))
        await cy.open(await page.getByTestId('invite-link').inputValue())
        await expect(page.locator('.company li')).toHaveCount(3)

        await page.getByTestId('option-monsters').selectOption('0')
        await page.getByTestId('seat-A').click()
        await ben.page.getByTestId('seat-B').click()
        await stop('seats-of-three', page.getByTestId('start'))
        await page.getByTestId('start').click()
        await stop('watching', cy.board)
        await cy.page.locator('.play-bar > button').click()
        await stop('who-plays', cy.page.getByTestId('who-plays'))
        await page.locator('.play-bar > button').first().click()
        await page.locator('dialog:modal .button:not(.primary, .danger)').last().click()
        await stop('match-set-aside', page.getByTestId('own-match'))
        await page.getByTestId('seat-A').click()
        await cy.page.getByTestId('seat-B').click()
        await page.getByTestId('start').click()
        await stop('replace-match', page.locator('dialog:modal'))
        await page.locator('dialog:modal .primary').click()
        for (const [at, device] of [ann, cy].entries())
          await device.page.getByTestId(`seat-${'AB'[at]}`).click()
        await page.getByTestId('own-match').click()
        await page.locator('.play-bar > button').first().click()
        await page.locator('dialog:modal .danger').click()
        await ben.page.close()

        await page.getByTestId('pick-gomoku').click()
        await page.getByTestId('rival').selectOption({ label: 'Ben' })
        await page.getByTestId('seat-A').click()
        await page.getByTestId('start').click()
        await stop('gomoku-apart', ann.board)
        await page.locator('.play-bar > button').first().click()
        await stop('lobby-with-turn', page.getByTestId('turn-game'))

        await page.getByTestId('open-people').click()
        await manage('Ben')
        await stop('person', page.locator('dialog:modal a'))
        await page.locator('dialog:modal a').click()
        await stop('reconnect', page.getByTestId('invite-link'))
        const link = await page.getByTestId('invite-link').inputValue()
        await cy.page.getByTestId('open-chat').click()
        await cy.page.getByTestId('chat-input').pressSequentially('Anyone?\n')
        await go(ann, '/')
        await page.getByTestId('open-invites').locator('summary').click()
        await stop('home-with-news', page.getByTestId('unread'))
        await go(ann, '/settings')
        await cy.page.reload()
        await stop('waiting-notice', page.locator('.waiting-notice'))
        await go(ann, room)

        const newPhone = await newDevice()
        await newPhone.open(link)
        await stop('old-phone', page.getByTestId('old-phone'))
        await page.getByTestId('open-people').click()
        await stop('people', page.locator('.members'))
        await manage('Ben')
        await page.locator('dialog:modal .danger').click()
        await stop('remove', page.locator('dialog:modal > p'))
        await page.locator('dialog:modal .danger').click()
        await stop('removed', newPhone.page.locator('.no-games .notice'))
      },
    )
  })
}
