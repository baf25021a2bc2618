import type { Frame } from './frames.ts'

/** What each of the two screens showed, from the start of an outage until play was steady again. */
export type Screens = readonly [readonly Frame[], readonly Frame[]]

// Each function gives the time at which something was true of both screens, or Infinity if it never was.

function onBoth(screens: Screens, find: (frames: readonly Frame[]) => Frame | undefined): number {
  return Math.max(...screens.map((frames) => find(frames)?.at ?? Infinity))
}

/** The first new tick after a frame that fits. */
function tickAfter(frames: readonly Frame[], fits: (frame: Frame) => boolean): Frame | undefined {
  const start = frames.find(fits)
  return start && frames.find(({ tick, phase }) => phase === 'playing' && tick > start.tick)
}

/** A page that was frozen may wake straight into the countdown. */
export function wasPaused(frames: readonly Frame[]): boolean {
  return frames.some(({ phase }) => phase !== 'playing')
}

/** The countdown after the last pause. Where play never stopped, it is a tick after the network's return. */
function resumption(frames: readonly Frame[], returnedAt: number): Frame | undefined {
  if (!wasPaused(frames)) return tickAfter(frames, ({ at }) => at >= returnedAt)
  return frames
    .slice(frames.findLastIndex(({ phase }) => phase === 'paused') + 1)
    .find(({ phase }) => phase === 'countdown')
}

export function resumedAt(screens: Screens, returnedAt: number): number {
  return onBoth(screens, (frames) => resumption(frames, returnedAt))
}

/** Having resumed, both have shown the same tick with the same board and scores. */
export function equalAt(screens: Screens, returnedAt: number): number {
  const stateOf = ({ tick, grid, scoreA, scoreB }: Frame) => [tick, grid, scoreA, scoreB].join()
  const [first, second] = screens.map((frames) => {
    const since = resumption(frames, returnedAt)?.at ?? Infinity
    return frames.filter(({ at }) => at >= since)
  })
  const shared = first!.find((frame) => second!.some((other) => stateOf(other) === stateOf(frame)))
  if (!shared) return Infinity
  return Math.max(shared.at, second!.find((other) => stateOf(other) === stateOf(shared))!.at)
}

/** Direct, and from then on nothing else. */
export function directAt(screens: Screens): number {
  return onBoth(screens, (frames) => frames[frames.findLastIndex(({ path }) => path !== 'direct') + 1])
}

/** A tick has been played since the screen named the relay. */
export function relayedAt(screens: Screens): number {
  return onBoth(screens, (frames) => tickAfter(frames, ({ path }) => path === 'relay'))
}
