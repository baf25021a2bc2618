import type { Device, Direction } from '../harness/device.ts'
import { expectNoTickUndone, expectOneHistory } from '../harness/frames.ts'
import { type Cell, CORNER, cellOf, isAt, waitForPlayerAt } from '../harness/maze.ts'
import { pair, startMaze } from '../harness/pairing.ts'
import { expect, test } from '../harness/test.ts'

type Run = readonly [direction: Direction, end: Cell]

test('play resumes by itself after a reload of the guest, the host, then both', async ({
  server,
  newDevice,
}) => {
  const [host, guest] = [await newDevice(), await newDevice()]
  await pair(host, guest, server.origin)
  await startMaze(host, guest, 0)

  /** Reloads while both players are on the move, so that every tick has a board of its own. */
  async function reloadMidRun(reloaded: Device[], [turnA, endA]: Run, [turnB, endB]: Run): Promise<void> {
    const [startA, startB] = [cellOf('A', host.lastFrame)!, cellOf('B', host.lastFrame)!]
    await Promise.all([host.steer(turnA), guest.steer(turnB)])
    const before = await guest.waitForFrame(
      'both players to move',
      (frame) => !isAt('A', startA, frame) && !isAt('B', startB, frame),
    )

    await Promise.all(reloaded.map((device) => device.page.reload()))

    for (const [seat, device] of Object.entries({ A: host, B: guest })) {
      const countdown = await device.waitForPhase('countdown', before.at)
      const resumed = await device.waitForPhase('playing', countdown.at)
      expect(resumed.seat).toBe(seat)
      expect(resumed.scoreA).toBeGreaterThanOrEqual(before.scoreA)
      expect(resumed.scoreB).toBeGreaterThanOrEqual(before.scoreB)
    }
    // Nobody steers again: the headings survived too.
    await waitForPlayerAt('A', endA, host, guest)
    await waitForPlayerAt('B', endB, host, guest)
    expectOneHistory(host, guest)
    expectNoTickUndone(host)
    expectNoTickUndone(guest)
  }

  await test.step('the guest', () =>
    reloadMidRun([guest], ['Up', CORNER.topLeft], ['Left', CORNER.bottomLeft]))
  await test.step('the host', () => reloadMidRun([host], ['Right', [1, 8]], ['Right', CORNER.bottomRight]))
  await test.step('both', () =>
    reloadMidRun([host, guest], ['Left', CORNER.topLeft], ['Up', CORNER.topRight]))
  for (const device of [host, guest]) await expect(device.linkStatus).toHaveAttribute('data-path', 'direct')
})

test('play goes on over the direct link when the server stops @slow @alone', async ({
  server,
  newDevice,
}) => {
  const [host, guest] = [await newDevice(), await newDevice()]
  await pair(host, guest, server.origin)
  await startMaze(host, guest, 0)

  const stoppedAt = Date.now()
  await server.stop()

  // One after the other, these runs outlast the time that a device takes to give up on its server.
  await host.steer('Up')
  await waitForPlayerAt('A', CORNER.topLeft, host, guest)
  await guest.steer('Up')
  await waitForPlayerAt('B', CORNER.topRight, host, guest)

  for (const device of [host, guest]) {
    const sinceStop = device.frames.filter((frame) => frame.at >= stoppedAt)
    expect(new Set(sinceStop.map(({ phase, path }) => `${phase} ${path}`))).toEqual(
      new Set(['playing direct']),
    )
  }
  expectOneHistory(host, guest)
})
