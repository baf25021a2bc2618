import type { ComponentProps, ReactNode } from 'react'
import type { Seat } from '../../../match/game.ts'
import { refuseFocus } from '../../kit/input.ts'
import type { PuzzleInput } from '../rules/state.ts'
import { countPlaced, type Tiles } from '../rules/tiles.ts'
import { words } from '../words.ts'
import type { Picture } from './pictures.ts'
import { Miniature } from './tile-grid.tsx'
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
        <img src={picture.url} alt={words.reference(picture.name)} draggable={false} />
        <figcaption>{words.goal}</figcaption>
      </figure>
      {rival && (
        <figure
          className={`puzzle-rival seat-${rival.seat}`}
          aria-label={words.rival(rival.name, countPlaced(rival.tiles), rival.tiles.length - 1)}
        >
          <Miniature tiles={rival.tiles} url={picture.url} />
          <figcaption>{rival.name}</figcaption>
        </figure>
      )}
      <fieldset className="puzzle-buttons" disabled={locked}>
        {!rival && (
          <>
            <Action onClick={help.askHint}>{words.hint}</Action>
            <Action onClick={() => help.setSolving(!help.solving)}>
              {help.solving ? words.stop : words.solve}
            </Action>
          </>
        )}
        <Action aria-pressed={numbers} onClick={() => send('numbers')}>
          {words.numbers}
        </Action>
        <Action onClick={() => send('next-picture')}>{words.nextPicture}</Action>
      </fieldset>
    </div>
  )
}
