import type { ReactNode } from 'react'
import { Icon } from '../ui/icons.tsx'
import type { Playback } from './use-playback.ts'
import { words } from './words.ts'

export function Scrubber({
  playback,
  ticks,
}: {
  readonly playback: Playback
  readonly ticks: number
}): ReactNode {
  const { moment, playing, speed, seek, toggle, nextSpeed } = playback
  const { tick } = moment
  const action = playing ? 'pause' : tick === ticks ? 'again' : 'play'
  return (
    <div className="scrubber">
      <input
        type="range"
        data-testid="scrubber"
        aria-label={words.position}
        aria-valuetext={words.step(tick, ticks)}
        max={ticks}
        value={tick}
        onChange={({ target }) => seek(target.valueAsNumber)}
      />
      <button type="button" className="icon-button" aria-label={words.earlier} onClick={() => seek(tick - 1)}>
        <Icon name="left" />
      </button>
      <button type="button" className="button primary" aria-label={words[action]} onClick={toggle}>
        <Icon name={action === 'again' ? 'restart' : action} />
      </button>
      <button type="button" className="icon-button" aria-label={words.later} onClick={() => seek(tick + 1)}>
        <Icon name="right" />
      </button>
      <button type="button" className="icon-button speed" aria-label={words.speed(speed)} onClick={nextSpeed}>
        {speed}×
      </button>
    </div>
  )
}
