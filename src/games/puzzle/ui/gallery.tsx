import type { ReactNode } from 'react'
import type { BoardProps } from '../../kit/kit.ts'
import { racersOf, type PuzzleInput, type PuzzleState, type Racer } from '../rules/state.ts'
import { words } from '../words.ts'
import { usePicture } from './pictures.ts'
import { Clock, RacerBoard } from './race.tsx'
import './gallery.css'

/** What a watcher sees: every player's board, at one size. */
export function Gallery({ view, names, Info }: BoardProps<PuzzleState, PuzzleInput>): ReactNode {
  const { state, phase, attachment } = view
  const racers = racersOf(state)
  return (
    <div className="puzzle puzzle-gallery" data-paused={phase === 'paused'} data-boards={racers.length}>
      <Info>
        <Clock state={state} over={phase === 'over'} />
      </Info>
      {racers.map((racer) => (
        <Exhibit key={racer.seat} racer={racer} name={names[racer.seat]} photo={attachment} />
      ))}
    </div>
  )
}

interface ExhibitProps {
  readonly racer: Racer
  readonly name: string
  readonly photo: Uint8Array | null
}

/** In the picture that its player has chosen. */
function Exhibit({ racer, name, photo }: ExhibitProps): ReactNode {
  const picture = usePicture(racer.picture, photo)
  return picture ? (
    <RacerBoard racer={racer} name={name} url={picture.url} />
  ) : (
    <p className="loading muted">{words.loading}</p>
  )
}
