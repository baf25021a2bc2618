import type { ReactNode, Ref } from 'react'
import type { BoardProps, GameKit } from '../../games/kit/kit.ts'
import type { BySeat, Json } from '../../match/game.ts'
import type { MatchView } from '../../match/view.ts'
import { Actions, Info, Slots } from './game-kit.tsx'
import { words } from './words.ts'

const ignore = (): void => {}
const noCommands = (): (() => void) => ignore

interface GameBoardProps extends Partial<Pick<BoardProps<unknown, Json>, 'send' | 'onCommand'>> {
  readonly kit: GameKit
  readonly view: MatchView
  readonly names: BySeat<string>
  /** Where the game's line of text and its buttons go. */
  readonly info: HTMLElement | null
  readonly actions?: HTMLElement | null
  readonly ref?: Ref<HTMLElement>
}

/** A match's board, for a player or a watcher. It fills the nearest positioned box. */
export function GameBoard(props: GameBoardProps): ReactNode {
  const { kit, view, names, info, actions = null, send = ignore, onCommand = noCommands, ref } = props
  const { board, session } = view
  return (
    <section
      ref={ref}
      className="board"
      tabIndex={-1}
      aria-label={words.playArea}
      data-testid="board"
      data-game={board.game.id}
      data-seat={board.seat ?? 'watch'}
      data-phase={board.phase}
      data-tick={board.tick}
      data-shown-tick={board.shownTick}
      data-grid={board.grid}
      {...Object.fromEntries(
        board.seats.map((seat) => [`data-score-${seat.toLowerCase()}`, board.scores[seat]]),
      )}
    >
      <Slots value={{ info, actions }}>
        <kit.Board
          key={board.id}
          view={board}
          names={names}
          daysApart={session.daysApart}
          send={send}
          onCommand={onCommand}
          Info={Info}
          Actions={Actions}
        />
      </Slots>
    </section>
  )
}
