import type { ComponentProps, ReactNode } from 'react'
import type { BySeat } from '../../../match/game.ts'
import { refuseFocus } from '../../kit/input.ts'
import type { PuzzleInput, Racer } from '../rules/state.ts'
import { words } from '../words.ts'
import type { Picture } from './pictures.ts'
import { RacerBoard } from './race.tsx'
import type { Help } from './use-help.ts'

interface SidePanelProps {
  readonly picture: Picture
  readonly rivals: readonly Racer[]
  readonly names: BySeat<string>
  readonly numbers: boolean
  readonly locked: boolean
  readonly help: Help
  readonly send: (input: PuzzleInput) => void
}

function Action(props: ComponentProps<'button'>): ReactNode {
  return <button type="button" className="button" onMouseDown={refuseFocus} {...props} />
}

/** The reference picture, the rivals' boards and the buttons. */
export function SidePanel({
  picture,
  rivals,
  names,
  numbers,
  locked,
  help,
  send,
}: SidePanelProps): ReactNode {
  return (
    <div className="puzzle-side" data-race={rivals.length > 0} data-party={rivals.length > 1}>
      <figure>
        <img src={picture.url} alt={words.reference(picture.name)} draggable={false} />
        <figcaption>{words.goal}</figcaption>
      </figure>
      {rivals.map((racer) => (
        <RacerBoard key={racer.seat} racer={racer} name={names[racer.seat]} url={picture.url} />
      ))}
      <fieldset className="puzzle-buttons" disabled={locked}>
        {rivals.length === 0 && (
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
