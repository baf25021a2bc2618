import type { Page } from '@playwright/test'
import { openWithModule } from '../harness/bundle.ts'
import { expect, test } from '../harness/test.ts'

declare const underTest: typeof import('../pages/react-app.ts')

/** With React's development build, whose complaints go into `errors`. */
async function start(
  page: Page,
  origin: string,
  errors: string[],
  props: object,
  token?: string,
): Promise<string> {
  await openWithModule(page, origin, 'e2e/pages/react-app.ts', 'development')
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()))
  return page.evaluate(([given, invite]) => underTest.start(given, invite), [props, token] as const)
}

const shows = (page: Page, text: string) => expect(page.getByRole('status')).toContainText(text)
const put = (page: Page, key: string) => page.evaluate((given) => underTest.hooks.store.put(given, 1), key)
const join = (page: Page, text: string) => page.evaluate((given) => underTest.hooks.pairing.join(given), text)

async function textShownBy(page: Page): Promise<string> {
  return (await page.waitForFunction(() => underTest.hooks.pairing.shown?.text)).jsonValue()
}

test('under StrictMode the provider hydrates, joins from an effect, and follows a reload, a rename and another tab', async ({
  server,
  newPage,
}) => {
  const [ann, bo] = [await newPage(), await newPage()]
  const [errors, servers, { origin }] = [[], [server.origin], server]
  expect(await start(ann, origin, errors, { servers, deviceName: 'Ann' })).toBe(
    'opening; idle; keys: ; members: ; delivered',
  )
  await shows(ann, 'ready')
  await put(ann, 'milk')
  await shows(ann, 'keys: milk; members: ; waiting')

  await ann.evaluate(() => underTest.hooks.pairing.invite())
  await start(bo, origin, errors, { servers, deviceName: 'Bo' }, await textShownBy(ann))
  await shows(bo, 'paired; keys: milk; members: Ann')
  await shows(ann, 'paired; keys: milk; members: Bo direct; delivered')
  expect(await bo.evaluate(() => underTest.mounts)).toBe(2)

  await test.step('equal props keep the group, and other ones reopen it', async () => {
    const group = await ann.evaluateHandle(() => underTest.hooks.group)
    await ann.evaluate((given) => (underTest.render(given), underTest.hooks.setName('other')), {
      servers,
      deviceName: 'Ann',
    })
    await shows(ann, 'keys: ;')
    expect(await group.evaluate((before) => before === underTest.hooks.group)).toBe(true)
    await ann.evaluate((given) => (underTest.render(given), underTest.hooks.setName('list')), {
      servers,
      deviceName: 'Kitchen',
    })
    await shows(bo, 'members: Kitchen')
  })

  await test.step('a reload and a second tab find the group, and signing out in one empties both', async () => {
    const tab = await bo.context().newPage()
    for (const page of [bo, tab]) {
      await start(page, origin, errors, { servers, deviceName: 'Bo' })
      await shows(page, 'idle; keys: milk; members: Kitchen')
    }
    await tab.evaluate(() => underTest.hooks.group.erase())
    for (const page of [bo, tab]) await shows(page, 'ready; idle; keys: ; members: ;')
    await put(bo, 'tea')
    await shows(tab, 'keys: tea;')
    await shows(ann, 'keys: milk; members: Bo none')
  })

  await test.step('another name is another group, and an unmount closes it', async () => {
    await ann.evaluate(() => underTest.render({ name: 'work' }))
    await shows(ann, 'ready; idle; keys: ; members: ;')
    await ann.evaluate(() => underTest.root.unmount())
    await expect(put(ann, 'late')).rejects.toThrow('closed')
  })
  expect(errors).toEqual([])
})

test('usePairing pairs by two codes with no server, and a wrong scan keeps the offer', async ({
  server,
  newPage,
}) => {
  const [ann, bo] = [await newPage(), await newPage()]
  const errors = []
  await start(ann, server.origin, errors, { deviceName: 'Ann' })
  await start(bo, server.origin, errors, { deviceName: 'Bo' })
  await server.stop()
  await shows(ann, 'ready')
  await put(ann, 'milk')

  await ann.evaluate(() => underTest.hooks.pairing.invite('offline'))
  const offer = await textShownBy(ann)
  await join(ann, offer)
  await ann.waitForFunction(() => underTest.hooks.pairing.error?.code === 'CODE_IS_OFFER')
  await join(bo, offer)
  const reply = await textShownBy(bo)
  await join(ann, reply)
  await shows(bo, 'paired; keys: milk; members: Ann direct')
  await shows(ann, 'paired')

  // A scanner goes on reporting what it sees.
  await join(ann, reply)
  await put(bo, 'tea')
  await shows(ann, 'paired; keys: milk,tea; members: Bo direct')
  expect(errors).toEqual([])
})
