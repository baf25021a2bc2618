import type { ComponentProps, ReactNode } from 'react'
import type { Seat } from '../../match/game.ts'
import { refuseFocus } from '../kit/input.ts'
import type { Picture } from './pictures.ts'
import type { PuzzleInput } from './state.ts'
import { TEXT } from './text.ts'
import { Miniature } from './tile-grid.tsx'
import { countPlaced, type Tiles } from './tiles.ts'
import type { Help } from './use-help.ts'

interface SidePanelProps {
  readonly picture: Picture
  readonly rival: { readonly seat: Seat; readonly name: string; readonly tiles: Tiles } | null
  readonly numbers: boolean
  readonly locked: boolean
  readonly help: Help
  readonly send: (input: PuzzleInput) => void
}

function Action(props: ComponentProps<'button'>): ReactNode {
  return <button type="button" className="button" onMouseDown={refuseFocus} {...props} />
}

/** The reference picture, the rival's board and the buttons. */
export function SidePanel({ picture, rival, numbers, locked, help, send }: SidePanelProps): ReactNode {
  return (
    <div className="puzzle-side" data-race={rival !== null}>
      <figure>
        <img src={picture.url} alt={TEXT.reference(picture.name)} draggable={false} />
        <figcaption>{TEXT.goal}</figcaption>
      </figure>
      {rival && (
        <figure
          className={`puzzle-rival seat-${rival.seat}`}
          aria-label={TEXT.rival(rival.name, countPlaced(rival.tiles), rival.tiles.length - 1)}
        >
          <Miniature tiles={rival.tiles} url={picture.url} />
          <figcaption>{rival.name}</figcaption>
        </figure>
      )}
      <fieldset className="puzzle-buttons" disabled={locked}>
        {!rival && (
          <>
            <Action onClick={help.askHint}>{TEXT.hint}</Action>
            <Action onClick={() => help.setSolving(!help.solving)}>
              {help.solving ? TEXT.stop : TEXT.solve}
            </Action>
          </>
        )}
        <Action aria-pressed={numbers} onClick={() => send('numbers')}>
          {TEXT.numbers}
        </Action>
        <Action onClick={() => send('next-picture')}>{TEXT.nextPicture}</Action>
      </fieldset>
    </div>
  )
}
