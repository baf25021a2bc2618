// The two phones of a pair, and a backup file, as release 1 left them.
import { join } from 'node:path'
import type { Device } from '../harness/device.ts'
import { waitForPlayerAt } from '../harness/maze.ts'
import { pair } from '../harness/pairing.ts'
import { button, chooseBackup, note, openTab, say } from '../harness/sheet.ts'
import { expect, test } from '../harness/test.ts'
import { expectPhoto } from './photo.ts'
import { type Profile, readProfile, restoreProfile, SAMPLES } from './profile.ts'

const MAZE = {
  tick: 14,
  scoreA: 14,
  scoreB: 11,
  grid: [
    '111111111111111',
    '144200000111101',
    '140000000000101',
    '140000111100101',
    '141000000000001',
    '141000000000001',
    '141000000000001',
    '141001011101001',
    '140001000001001',
    '140001111111001',
    '141000000000001',
    '141000000000001',
    '141111000001101',
    '154444444444441',
    '111111111111111',
  ].join(''),
}
const GOMOKU_AFTER_3 = `${'0'.repeat(93)}2${'0'.repeat(14)}11${'0'.repeat(115)}`
const GOMOKU_WON = `${'0'.repeat(93)}2222${'0'.repeat(11)}11111${'0'.repeat(112)}`
const RACE_AT_START = 'e5f8437a9162dcb0e5f8437a9162dcb0'
const RACE = 'e5f8437a9162dcb0e5f8437a9160dcb2'

/** What one phone calls each of the two. */
interface Names {
  readonly ada: string
  readonly ben: string
}
const ON_ADAS: Names = { ada: 'You', ben: 'Benny 🐝' }
const ON_BENS: Names = { ada: 'Ada', ben: 'You' }

async function openHome(device: Device, origin: string, profile: Profile): Promise<void> {
  await restoreProfile(device, origin, profile)
  await device.open(origin)
}

function openPairing({ page }: Device): Promise<void> {
  return page.getByTestId('partner').getByRole('link').first().click()
}

async function expectSettings({ page }: Device, language: string, theme: string, off: string): Promise<void> {
  await page.getByTestId('settings').click()
  await expect(page.getByTestId('language')).toHaveValue(language)
  await expect(page.getByTestId('theme')).toHaveValue(theme)
  for (const name of ['sound', 'vibration'])
    await expect(page.getByTestId(name)).toBeChecked({ checked: name !== off })
}

async function expectChat(device: Device, { ada, ben }: Names, ...later: string[]): Promise<void> {
  const messages = [`${ada}.*Ready for a game\\?`, `${ben}.*Yes, 来吧!`, `${ada}.*Loser cooks`, ...later]
  await expect((await openTab(device, 'Chat')).getByTestId('chat-message')).toHaveText(
    messages.map((text) => new RegExp(`^${text}`)),
  )
}

async function expectNotes(device: Device, { ada, ben }: Names): Promise<void> {
  await expect((await openTab(device, 'Notes')).getByRole('article')).toHaveCount(3)
  for (const [name, text, author] of [
    ['shopping', 'oat milk, crème fraîche', ada],
    ['shopping', 'bread', ben],
    ['地址', '人民路 8 号 🏠', ben],
  ] as const) {
    await expect(
      note(device, name).filter({ has: device.page.getByText(text, { exact: true }) }),
    ).toContainText(author)
  }
}

async function expectStoredMatch(device: Device, seat: string, names: Names): Promise<void> {
  await openPairing(device)
  await expect(device.board).toHaveAttribute('data-game', 'maze')
  expect(await device.waitForPhase('paused', 0)).toMatchObject({ ...MAZE, seat })
  await expectChat(device, names)
  await expectNotes(device, names)
  // Its label depends on today's date, but the time behind it does not.
  await expect(note(device, '地址').locator('time')).toHaveAttribute('datetime', '2026-12-26T10:35:55.091Z')
}

async function expectReplays({ page }: Device): Promise<void> {
  for (const [index, boards] of [
    { 0: RACE_AT_START, 1: RACE },
    { 3: GOMOKU_AFTER_3, 9: GOMOKU_WON },
  ].entries()) {
    await page.getByTestId('kept-match').nth(index).click()
    // Back to front, since a replay starts to play by itself.
    for (const [tick, grid] of Object.entries(boards).toReversed()) {
      await page.getByRole('slider').fill(tick)
      await expect(page.getByTestId('replay')).toHaveAttribute('data-grid', grid)
    }
    await page.goBack()
  }
}

// Each phone is first opened alone, or the other would make up for what it had lost.
test("Ada's phone has its names, settings, history, notes, chat and match", async ({ server, newDevice }) => {
  const ada = await newDevice()
  const { page } = ada
  await openHome(ada, server.origin, readProfile('pair-ada'))
  await expect(page.getByRole('textbox', { name: 'Your name' })).toHaveValue('Ada')
  await expect(page.getByTestId('partner')).toContainText(['Benny 🐝'])
  await expectSettings(ada, 'auto', 'dark', 'sound')

  await ada.open(server.origin)
  await page.getByTestId('history').click()
  await expect(page.getByTestId('kept-match')).toHaveText([
    /Puzzle · Won.*Benny 🐝.*by forfeit/,
    /Gomoku · Won.*Benny 🐝.* 5 moves/,
  ])
  await expect(page.getByTestId('ranking').getByRole('row')).toContainText(['1You200', '2Benny 🐝020'])
  await expect(page.getByTestId('bests')).toHaveText(/Gomoku.* 5 moves/)
  await expectReplays(ada)

  await ada.open(server.origin)
  await expectStoredMatch(ada, 'B', ON_ADAS)
})

test("Ben's phone has its names, settings, history, notes, chat and match", async ({ server, newDevice }) => {
  const ben = await newDevice()
  const { page } = ben
  await openHome(ben, server.origin, readProfile('pair-ben'))
  await expectSettings(ben, 'zh-Hans', 'light', 'vibration')
  await expect(page.getByRole('heading', { name: '设置' })).toBeVisible()
  await page.getByTestId('language').selectOption('en')
  await expect(page.getByRole('heading', { name: 'Settings' })).toBeVisible()

  await ben.open(server.origin)
  await expect(page.getByRole('textbox', { name: 'Your name' })).toHaveValue('Ben')
  await expect(page.getByTestId('partner')).toContainText(['Ada'])
  await page.getByTestId('history').click()
  await expect(page.getByTestId('kept-match')).toHaveText([
    /Puzzle · Lost.*Ada.*by forfeit/,
    /Gomoku · Lost.*Ada/,
  ])
  await expect(page.getByTestId('ranking').getByRole('row')).toContainText(['1Ada200', '2You020'])
  await expectReplays(ben)

  await ben.open(server.origin)
  await expectStoredMatch(ben, 'A', ON_BENS)
})

test('the pair meets again with no invite, and plays on from the stored tick', async ({
  server,
  newDevice,
}) => {
  const [ada, ben] = [await newDevice(), await newDevice()]
  await openHome(ada, server.origin, readProfile('pair-ada'))
  await openHome(ben, server.origin, readProfile('pair-ben'))
  for (const device of [ada, ben]) await openPairing(device)
  for (const device of [ada, ben]) expect(await device.waitForPhase('countdown', 0)).toMatchObject(MAZE)

  // Nobody steers Ben: his heading was stored too.
  await waitForPlayerAt('A', [1, 8], ada, ben)
  await ada.steer('Right')
  await waitForPlayerAt('B', [13, 13], ada, ben)
  for (const device of [ada, ben]) expect(device.lastFrame).toMatchObject({ scoreA: 19, scoreB: 11 })

  await say(ada, 'Back again')
  await expectChat(ada, ON_ADAS, 'You.*Back again')
  await ben.page.getByRole('button', { name: /^聊天/ }).click()
  await expect(ben.page.getByRole('log')).toHaveText(/Loser cooks.*Ada.*Back again/)
})

const BACKUP = join(SAMPLES, 'backup.json')

test('the backup file brings notes, chat and a race on a photo back to its own pairing', async ({
  server,
  newDevice,
}) => {
  const [ada, ben] = [await newDevice(), await newDevice()]
  // Both still know the pairing, and have lost all else.
  await openHome(ada, server.origin, { ...readProfile('pair-ada'), databases: [] })
  await openPairing(ada)
  await openTab(ada, 'Backup')
  await chooseBackup(ada, BACKUP)
  await expect(ada.board).toHaveAttribute('data-game', 'puzzle')
  expect(await ada.waitForPhase('paused', 0)).toMatchObject({ seat: 'A', tick: 1, scoreB: 1, grid: RACE })
  await expectChat(ada, ON_ADAS)
  await expectNotes(ada, ON_ADAS)
  await button(ada, 'Close').click()

  await openHome(ben, server.origin, { ...readProfile('pair-ben'), databases: [] })
  await openPairing(ben)
  await button(ada, 'Resume').click()
  expect(await ben.waitForPhase('playing', 0)).toMatchObject({ seat: 'B', scoreB: 1, grid: RACE })
  await expectPhoto(ada, RACE)
})

test('the backup file restores into another pairing, once that is agreed to', async ({
  server,
  newDevice,
}) => {
  const [device, partner] = [await newDevice(), await newDevice()]
  await pair(device, partner, server.origin)
  await openTab(device, 'Backup')
  await chooseBackup(device, BACKUP)
  await expect(device.page.getByRole('alert')).toContainText('Ada and Ben')
  await button(device, 'Restore and share').click()
  await expect(device.page.getByText('Restored 3 notes and 3 messages.')).toBeVisible()

  await expect((await openTab(partner, 'Chat')).getByRole('log')).toHaveText(
    /Ready for a game\?.*Yes, 来吧!.*Loser cooks/,
  )
  await expect((await openTab(partner, 'Notes')).getByRole('article')).toHaveCount(3)
  await expect(note(partner, '地址')).toContainText('人民路 8 号 🏠')
})

test('its addresses still lead to the partner, and to Reconnect', async ({ server, newDevice }) => {
  const [ada, profile] = [await newDevice(), readProfile('pair-ada')]
  const [{ id }] = JSON.parse(profile.localStorage['tandem.profile']).partners
  await restoreProfile(ada, server.origin, profile)
  await ada.open(`${server.origin}/#/with/${id}`)
  await expect(ada.board).toHaveAttribute('data-game', 'maze')
  await ada.page.goto('about:blank')
  await ada.open(`${server.origin}/#/reconnect/${id}`)
  await expect(ada.page.getByText('Only for Benny 🐝')).toBeVisible()
})
