import { MAX_FRAME_BYTES, type Link } from '../link/link.ts'

// What every kind of link must do. It needs no test runner, so that it also runs inside a browser.

/** One end of a link, with all that it has been told. */
export class Probe {
  readonly link: Link
  readonly frames: Uint8Array[] = []
  closings = 0
  #changed = (): void => {}

  constructor(link: Link) {
    this.link = link
    link.listen({
      frame: (bytes) => {
        this.frames.push(bytes)
        this.#changed()
      },
      closed: () => {
        this.closings++
        this.#changed()
      },
    })
  }

  async until(done: () => boolean): Promise<void> {
    while (!done()) await new Promise<void>((resolve) => (this.#changed = resolve))
  }
}

function check(what: string, actual: unknown, expected: unknown): void {
  if (String(actual) !== String(expected)) throw new Error(`Wrong ${what}`)
}

export const LINK_SUITE: Record<string, (near: Probe, far: Probe) => Promise<void>> = {
  async 'carries frames both ways, in order, and never back to the sender'(near, far) {
    const numbers = Array.from({ length: 200 }, (_, index) => index)
    for (const number of numbers) {
      near.link.send(Uint8Array.of(number, 1))
      far.link.send(Uint8Array.of(number, 2))
    }
    await far.until(() => far.frames.length >= numbers.length)
    await near.until(() => near.frames.length >= numbers.length)
    check(
      'frames there',
      far.frames,
      numbers.map((number) => [number, 1]),
    )
    check(
      'frames back',
      near.frames,
      numbers.map((number) => [number, 2]),
    )
  },

  async 'carries the largest frame whole, even if the sender reuses its buffer'(near, far) {
    const frame = Uint8Array.from({ length: MAX_FRAME_BYTES }, (_, index) => index % 251)
    const original = frame.slice()
    near.link.send(frame)
    frame.fill(0)
    await far.until(() => far.frames.length > 0)
    check('frame', far.frames[0], original)
  },

  async 'tells both ends once that it closed, and then carries nothing'(near, far) {
    near.link.close()
    near.link.close()
    near.link.send(Uint8Array.of(1))
    far.link.send(Uint8Array.of(2))
    await far.until(() => far.closings > 0)
    far.link.close()
    check('closings', [near.closings, far.closings], [1, 1])
    check('frame counts', [near.frames.length, far.frames.length], [0, 0])
  },
}
