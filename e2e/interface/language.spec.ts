import type { Device } from '../harness/device.ts'
import { expectMatchToEnd, invite, pair, startMaze } from '../harness/pairing.ts'
import { button } from '../harness/sheet.ts'
import { startSolo } from '../harness/start-game.ts'
import { expect, test } from '../harness/test.ts'

test.use({ locale: 'zh-CN', viewport: { width: 360, height: 740 } })

/** What Chinese also writes in Latin letters. A single letter is a seat, a key or a column. */
const LOANWORDS = ['Tandem', 'WASD', 'Wi-Fi', 'MB', 'English']

/** Looks at all text, shown or not, and at what only a screen reader says. */
async function expectNoEnglish({ page }: Device): Promise<void> {
  const texts = await page.evaluate(() =>
    Array.from(document.querySelectorAll('title, #app *:not(style)')).flatMap((element) => [
      ...Array.from(element.childNodes, (node) => (node instanceof Text ? node.data : '')),
      ...['aria-label', 'aria-valuetext', 'alt', 'placeholder', 'title'].map((name) =>
        element.getAttribute(name),
      ),
    ]),
  )
  const all = texts.join('\n')
  expect(all).toMatch(/\p{sc=Han}/u)
  const english = all.match(/[a-z][a-z-]*[a-z]/gi)?.filter((word) => !LOANWORDS.includes(word)) ?? []
  expect(english, `English words at ${page.url()}`).toEqual([])
}

async function switchLanguage(device: Device, origin: string, choice: string): Promise<void> {
  await device.open(`${origin}/#/settings`)
  const reloaded = device.page.waitForEvent('load')
  await device.page.getByTestId('language').selectOption(choice)
  await reloaded
}

test('the app follows the browser until a language is chosen @slow', async ({ phone, server }) => {
  const { page } = phone
  async function expectLanguage(lang: string, inviteButton: string): Promise<void> {
    await phone.open(server.origin)
    await page.reload()
    await expect(page.getByTestId('invite')).toHaveText(inviteButton)
    await expect(page.locator('html')).toHaveAttribute('lang', lang)
  }

  await expectLanguage('zh-Hans', '一起玩')
  await switchLanguage(phone, server.origin, 'en')
  await expect(page.getByTestId('language')).toHaveValue('en')
  await expectLanguage('en', 'Play together')
  await switchLanguage(phone, server.origin, 'auto')
  await expectLanguage('zh-Hans', '一起玩')
})

test('the screens of one phone are in Chinese', async ({ phone, server }) => {
  const screens = {
    '/': '两部手机，一扫即玩',
    '/invite': '或让对方输入配对码',
    '/enter': '六位配对码或邀请链接',
    '/quick': '正在寻找对手',
    '/offline': '出示二维码',
    '/join/abc': '链接不完整',
    '/with/nobody': '本机没有这个配对',
    '/settings': '语言',
    '/history': '还没有对局',
  }
  for (const [path, landmark] of Object.entries(screens)) {
    await phone.open(`${server.origin}/#${path}`)
    await expect(phone.page.getByText(landmark).first()).toBeVisible()
    await expectNoEnglish(phone)
  }
})

for (const game of ['maze', 'snake', 'gomoku', 'hide', 'puzzle']) {
  test(`${game} is in Chinese: options, play and pause @slow`, async ({ phone }) => {
    await phone.useFakeClock()
    await phone.page.getByTestId(`solo-${game}`).click()
    await expect(phone.page.getByTestId('start')).toBeVisible()
    await expectNoEnglish(phone)
    await phone.page.getByTestId('start').click()
    await phone.waitForPhase('playing')
    await expectNoEnglish(phone)
    await phone.page.keyboard.press('Escape')
    await expect(phone.board).toHaveAttribute('data-phase', /paused|over/)
    await expectNoEnglish(phone)
  })
}

test('a result and a personal best are in Chinese, and the best outlasts a switch @slow', async ({
  phone,
  server,
}) => {
  await phone.useFakeClock()
  await startSolo(phone, 'maze', { monsters: '4' })
  await phone.waitForPhase('playing')
  await phone.steer('Right')
  await phone.waitToSee(phone.page.getByText('个人最佳'), 60_000)
  await expectNoEnglish(phone)
  await phone.open(server.origin)
  const card = phone.page.getByTestId('solo-maze')
  await expect(card).toContainText(/最佳：\d+ 豆，4 怪/)
  await switchLanguage(phone, server.origin, 'en')
  await phone.open(server.origin)
  await expect(card).toContainText(/Best: \d+ pellets?, 4 monsters/)
})

test('a Chinese and an English phone pair by a full-width code, react and play @slow', async ({
  server,
  newDevice,
}) => {
  const [english, chinese] = [await newDevice(), await newDevice()]
  await switchLanguage(english, server.origin, 'en')
  await invite(english, server.origin)
  const code = english.page.getByTestId('invite-code')
  await expect(code).toHaveText(/\d{3} \d{3}/)
  const fullWidth = (await code.innerText()).replace(/\d/g, (digit) =>
    '０１２３４５６７８９'.charAt(Number(digit)),
  )

  await chinese.open(`${server.origin}/#/enter`)
  await chinese.page.getByLabel('六位配对码或邀请链接').fill(fullWidth)
  await button(chinese, '加入').click()
  const drawings = async ({ page }: Device, name: string) => {
    const paths = page.getByRole('list', { name }).locator('path')
    await expect(paths).toHaveCount(5)
    return paths.evaluateAll((all) => all.map((path) => path.getAttribute('d')))
  }
  expect(await drawings(chinese, '核对图案')).toEqual(await drawings(english, 'Check symbols'))
  await expectNoEnglish(chinese)
  await button(english, 'Yes, pair').click()
  await expect(chinese.linkStatus).toHaveAttribute('data-path', 'direct')

  await startMaze(chinese, english, 4)
  await expectMatchToEnd(chinese, english)
  await expect(chinese.page.getByText('两人都被抓住了')).toBeVisible()
  await expect(english.page.getByText('Both players caught')).toBeVisible()
  await button(chinese, '发表情').click()
  await button(chinese, '哎呀').click()
  await expect(english.page.getByText(/: Oops/)).toBeVisible()
})

test('chat, notes and backup are in Chinese, and work with an input method @slow', async ({
  server,
  newDevice,
}) => {
  const [writer, reader] = [await newDevice(), await newDevice()]
  await pair(writer, reader, server.origin)
  await expectNoEnglish(writer)
  const { page } = writer
  const input = await page.context().newCDPSession(page)
  /** The input method takes the keys: the page sees them go down while composing, and they type nothing. */
  async function compose(pinyin: string, text: string): Promise<void> {
    await input.send('Input.imeSetComposition', { text: pinyin, selectionStart: 0, selectionEnd: 0 })
    for (const key of ['Escape', 'Enter'])
      await input.send('Input.dispatchKeyEvent', {
        type: 'rawKeyDown',
        key,
        code: key,
        windowsVirtualKeyCode: 229,
      })
    await input.send('Input.insertText', { text })
  }

  for (const device of [writer, reader]) await button(device, '聊天').click()
  const message = page.getByRole('textbox', { name: '消息' })
  await message.focus()
  await compose('nihao', '你好')
  await expect(message).toHaveValue('你好')
  await page.keyboard.press('Enter')
  await expect(reader.page.getByTestId('chat-message')).toContainText(['你好'])
  await expectNoEnglish(reader)

  const sheet = page.getByRole('dialog')
  await sheet.getByRole('button', { name: '笔记', exact: true }).click()
  await button(writer, '添加笔记').click()
  await compose('fangjian', '房间 302')
  await expectNoEnglish(writer)
  await button(writer, '保存').click()
  await page.getByRole('searchbox').fill('间 ３０２')
  await expect(page.getByRole('article').getByRole('heading')).toHaveText(['房间 302'])
  await expectNoEnglish(writer)

  await sheet.getByRole('button', { name: '成员', exact: true }).click()
  await expectNoEnglish(writer)
  await sheet.getByRole('button', { name: '备份', exact: true }).click()
  const file = { name: 'empty.json', mimeType: 'application/json', buffer: Buffer.from('') }
  await sheet.locator('input[type=file]').setInputFiles(file)
  await expect(sheet.getByRole('alert')).toHaveText('文件是空的。现有数据没有改动。')
  await expectNoEnglish(writer)
})
