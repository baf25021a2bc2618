import { CORNER, waitForPlayerAt } from '../harness/maze.ts'
import { expect, test } from '../harness/test.ts'

type Fault = 'will not open' | 'hangs' | 'is full' | 'closes underneath'

declare global {
  function breakStorage(fault: Fault | null): void
}

/** Runs in the page, between the app and the real IndexedDB. */
function interceptStorage(): void {
  let fault: Fault | null = null
  const connections: IDBDatabase[] = []
  const open = indexedDB.open.bind(indexedDB)
  indexedDB.open = (name, version) => {
    if (fault === 'hangs') return new EventTarget() as IDBOpenDBRequest
    if (fault === 'will not open' || fault === 'closes underneath')
      throw new DOMException(fault, 'UnknownError')
    const request = open(name, version)
    request.addEventListener('success', () => connections.push(request.result))
    return request
  }
  const add = Reflect.get<IDBObjectStore, 'add'>(IDBObjectStore.prototype, 'add')
  IDBObjectStore.prototype.add = function (...parameters) {
    const request = add.apply(this, parameters)
    // As when the quota is exceeded: the request is accepted, and its transaction aborts.
    if (fault === 'is full') this.transaction.abort()
    return request
  }
  window.breakStorage = (next) => {
    fault = next
    if (fault === 'closes underneath') for (const connection of connections) connection.close()
  }
}

const CASES: readonly (readonly [Fault, 'before the match' | 'during the match'])[] = [
  ['will not open', 'before the match'],
  ['hangs', 'before the match'],
  ['is full', 'during the match'],
  ['closes underneath', 'during the match'],
]

for (const [fault, when] of CASES) {
  test(`when storage ${fault}, the app plays, says so, and saves once it can @slow`, async ({
    server,
    newDevice,
  }) => {
    const device = await newDevice()
    const { page } = device
    const notice = page.getByText('Not saving on this device')
    await page.addInitScript(interceptStorage)
    await device.useFakeClock()
    await device.open(server.origin)

    if (when === 'before the match') await page.evaluate((next) => breakStorage(next), fault)
    await page.getByTestId('solo-maze').click()
    await page.getByTestId('option-monsters').selectOption('0')
    await page.getByTestId('start').click()
    await device.waitForPhase('playing')
    if (when === 'during the match') await page.evaluate((next) => breakStorage(next), fault)

    await device.steer('Up')
    await waitForPlayerAt('A', CORNER.topLeft, device)
    await expect(notice).toBeVisible()
    const { grid } = device.lastFrame

    await page.evaluate(() => breakStorage(null))
    await device.waitUntil('the notice to go', () => notice.isHidden(), 30_000)
    await page.reload()
    await expect(device.board).toHaveAttribute('data-grid', grid)
  })
}

test('data of a newer version is refused with a message @slow', async ({ server, newDevice }) => {
  const device = await newDevice()
  const { page } = device
  await device.open(server.origin)
  await page.getByTestId('solo-maze').click()
  await expect(page.getByTestId('start')).toBeVisible()
  await page.evaluate(async () => {
    for (const { name } of await indexedDB.databases()) {
      if (!name?.startsWith('tandem-store:')) continue
      const request = indexedDB.open(name)
      await new Promise((resolve) => request.addEventListener('success', resolve))
      const transaction = request.result.transaction('custom', 'readwrite')
      transaction.objectStore('custom').put(3, 'format')
      await new Promise((resolve) => transaction.addEventListener('complete', resolve))
    }
  })
  await page.reload()
  await expect(page.getByRole('alert')).toContainText('Saved by a newer version')
})
