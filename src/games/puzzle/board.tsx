import { useRef, type MouseEvent, type ReactNode } from 'react'
import { otherSeat } from '../../match/game.ts'
import { useCommands } from '../kit/input.ts'
import type { BoardProps } from '../kit/kit.ts'
import { Live, SpokenLog } from '../kit/screen-reader.tsx'
import { tellHint, tellSlide } from './narration.ts'
import { usePicture } from './pictures.ts'
import { shownState } from './rules.ts'
import { SidePanel } from './side-panel.tsx'
import { SPOKEN } from './spoken-words.ts'
import { playerAt, TICK_MS, type PuzzleInput, type PuzzleState } from './state.ts'
import { TEXT } from './text.ts'
import { TileGrid } from './tile-grid.tsx'
import { isSolved } from './tiles.ts'
import { useHelp } from './use-help.ts'

export function PuzzleBoard(props: BoardProps<PuzzleState, PuzzleInput>): ReactNode {
  const { view, names, onCommand, Info, Actions } = props
  const state = shownState(view)
  const player = playerAt(state, view.seat)
  const { tiles, numbers } = player
  const rivalSeat = otherSeat(view.seat)
  const rival = state[rivalSeat]
  const picture = usePicture(player.picture, view.attachment)
  const locked = view.phase !== 'playing' || !picture || isSolved(tiles)

  function send(input: PuzzleInput): void {
    if (!locked) props.send(view.seat, input)
  }

  const help = useHelp({ start: state.start, tiles, allowed: !locked && !rival, send })
  const swiped = useRef(false)

  function slide(input: PuzzleInput): void {
    help.setSolving(false)
    send(input)
  }

  function onPush(tile: number, { detail: clicks }: MouseEvent): void {
    // A swipe that stays on its tile ends in a click, which would slide the tile back.
    if (clicks === 0 || !swiped.current) slide({ tile })
  }

  useCommands(onCommand, ({ heading, action }) => {
    if (heading) {
      swiped.current = true
      slide({ heading })
    } else if (action === 'numbers' || action === 'next-picture') send(action)
    else if (!locked) help.askHint()
  })

  return (
    <div
      className="puzzle"
      data-paused={view.phase === 'paused'}
      onPointerDown={() => (swiped.current = false)}
    >
      <Info>
        <span className="puzzle-time" role="timer">
          {TEXT.time(state.ticks * TICK_MS)}
        </span>
        {help.par !== null && <span>{TEXT.par(help.par)}</span>}
        <Live>
          {picture?.standIn && <span>{TEXT.photoLost}</span>}
          {help.failed && <span>{TEXT.noSolver}</span>}
        </Live>
      </Info>
      {picture ? (
        <TileGrid
          tiles={tiles}
          url={picture.url}
          numbers={numbers}
          hinted={help.hinted}
          locked={locked}
          onPush={onPush}
        />
      ) : (
        <p className="loading muted">{TEXT.loading}</p>
      )}
      <SpokenLog label={SPOKEN.moves} subject={tiles} version={player.moves} tell={tellSlide} />
      <output className="spoken">{help.hinted !== null && tellHint(tiles, help.hinted)}</output>
      {picture && view.phase !== 'over' && (
        <Actions>
          <SidePanel
            picture={picture}
            rival={rival && { seat: rivalSeat, name: names[rivalSeat], tiles: rival.tiles }}
            numbers={numbers}
            locked={locked}
            help={help}
            send={send}
          />
        </Actions>
      )}
    </div>
  )
}
