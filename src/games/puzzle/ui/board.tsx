import { useEffect, useRef, type MouseEvent, type ReactNode } from 'react'
import type { Seat } from '../../../match/game.ts'
import { useCommands } from '../../kit/input.ts'
import type { BoardProps } from '../../kit/kit.ts'
import { Live, SpokenLog } from '../../kit/screen-reader.tsx'
import { shownState } from '../rules/rules.ts'
import { playerAt, racersOf, type PuzzleInput, type PuzzleState } from '../rules/state.ts'
import { countPlaced, GAP, isSolved, slidesThatWay, whereIs, type Tiles } from '../rules/tiles.ts'
import { words } from '../words.ts'
import { Gallery } from './gallery.tsx'
import { usePicture } from './pictures.ts'
import { Clock } from './race.tsx'
import { SidePanel } from './side-panel.tsx'
import { TileGrid } from './tile-grid.tsx'
import { useHelp } from './use-help.ts'
import './board.css'

type Props = BoardProps<PuzzleState, PuzzleInput>

export function PuzzleBoard(props: Props): ReactNode {
  const { seat } = props.view
  return seat ? <OwnBoard {...props} seat={seat} /> : <Gallery {...props} />
}

function OwnBoard(props: Props & { readonly seat: Seat }): ReactNode {
  const { seat, view, names, onCommand, Info, Actions } = props
  const state = shownState(view)
  const player = playerAt(state, seat)
  const { tiles, numbers } = player
  const rivals = racersOf(state).filter((racer) => racer.seat !== seat)
  const picture = usePicture(player.picture, view.attachment)
  const locked = view.phase !== 'playing' || !picture || isSolved(tiles)

  function send(input: PuzzleInput): void {
    if (!locked) props.send(seat, input)
  }

  const help = useHelp({ start: state.start, tiles, allowed: !locked && rivals.length === 0, send })
  const swiped = useRef(false)
  /** The tile under the finger, or the gap for none. */
  const held = useRef(GAP)
  useEffect(() => {
    const listening = new AbortController()
    for (const type of ['pointerup', 'pointercancel'])
      addEventListener(type, () => (held.current = GAP), { signal: listening.signal })
    return () => listening.abort()
  }, [])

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
      // A swipe that began on a tile moves that tile or none.
      if (held.current === GAP) slide({ heading })
      else if (slidesThatWay(tiles, held.current, heading)) slide({ tile: held.current })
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
        <Clock state={state} over={view.phase === 'over'} />
        {help.par !== null && <span>{words.par(help.par)}</span>}
        <Live>
          {picture?.standIn && <span>{words.photoLost}</span>}
          {help.failed && <span>{words.noSolver}</span>}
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
          onHold={(tile) => (held.current = tile)}
        />
      ) : (
        <p className="loading muted">{words.loading}</p>
      )}
      <SpokenLog label={words.spoken.moves} subject={tiles} version={player.moves} tell={tellSlide} />
      <output className="spoken">{help.hinted !== null && tellHint(tiles, help.hinted)}</output>
      {picture && view.phase !== 'over' && (
        <Actions>
          <SidePanel
            picture={picture}
            rivals={rivals}
            names={names}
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

export function tellSlide(before: Tiles, after: Tiles): string {
  return [
    ...after
      .filter((tile, cell) => tile !== GAP && tile !== before[cell])
      .map((tile) => words.spoken.movedTo(tile, ...whereIs(after, tile))),
    words.spoken.placed(countPlaced(after), after.length - 1),
    words.gap(...whereIs(after, GAP)),
  ].join(' ')
}

function tellHint(tiles: Tiles, tile: number): string {
  return words.spoken.hint(words.slide(tile), ...whereIs(tiles, tile))
}
