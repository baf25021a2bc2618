import type { Device, Direction } from '../harness/device.ts'
import { expectNoTickUndone, expectOneHistory } from '../harness/frames.ts'
import { cellOf, CORNER, waitForPlayerAt } from '../harness/maze.ts'
import { addRoundTrip } from '../harness/network.ts'
import { openPaired, startMaze } from '../harness/pairing.ts'
import { expect, test } from '../harness/test.ts'

/**
 * Presses the key at a moment when the screen shows a tick that the store does not hold yet, and returns that
 * tick. It is pressed in the page, because from outside the moment would have passed.
 */
function steerWhileAhead({ board }: Device, direction: Direction): Promise<number> {
  return board.evaluate(
    (element, code) =>
      new Promise<number>((resolve) => {
        const observer = new MutationObserver(() => {
          const { phase, tick, shownTick } = element.dataset
          if (phase !== 'playing' || !(Number(shownTick) > Number(tick))) return
          observer.disconnect()
          dispatchEvent(new KeyboardEvent('keydown', { code }))
          resolve(Number(shownTick))
        })
        observer.observe(element, { attributes: true })
      }),
    `Arrow${direction}`,
  )
}

test('over a slow link the guest draws ahead, and turns on the tick after the one it shows @slow @alone', async ({
  server,
  newDevice,
}) => {
  const [host, guest] = [await newDevice(), await newDevice()]
  for (const { page } of [host, guest]) await addRoundTrip(page, 150)
  await openPaired(host, guest, server.origin)
  await startMaze(host, guest, 0)

  const shownTick = await steerWhileAhead(guest, 'Up')
  await waitForPlayerAt('B', CORNER.topRight, host, guest)

  // A player moves a cell a tick, so every board on the way up tells when it last stood still.
  const [[bottom], [top]] = [CORNER.bottomRight, CORNER.topRight]
  const lastStillTicks = host.frames.flatMap((frame) => {
    const [row = bottom] = cellOf('B', frame) ?? []
    return row < bottom && row > top ? [frame.tick - (bottom - row)] : []
  })
  expect(new Set(lastStillTicks)).toEqual(new Set([shownTick]))
  expectOneHistory(host, guest)
  for (const device of [host, guest]) expectNoTickUndone(device)
})
