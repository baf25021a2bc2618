import { useLayoutEffect, useRef, useState, type CSSProperties, type ReactElement } from 'react'
import type { BoardView } from '../../../match/view.ts'
import { collageSurface, type Collage } from './collage.ts'
import type { FrameLoop } from './frame-loop.ts'
import type { Painter } from './painter.ts'
import { createStage, paintedSurface } from './stage.ts'

export interface CanvasBoardProps<State> {
  readonly view: BoardView<State>
  /** Keep it the same between renders: a new one draws everything again. */
  readonly painter: Painter<State> | Collage<State>
  /** What a screen reader says for the board. */
  readonly label: string
}

const BOX: CSSProperties = { position: 'relative', width: '100%', height: '100%' }
/** Out of the flow, or the picture would hold its box open when the window shrinks. */
const PICTURE: CSSProperties = { position: 'absolute', inset: 0, margin: 'auto' }

/** Fills its parent, which must have a height of its own. Frames are drawn outside React. */
export function CanvasBoard<State>({ view, painter, label }: CanvasBoardProps<State>): ReactElement {
  const box = useRef<HTMLDivElement>(null)
  const canvas = useRef<HTMLCanvasElement>(null)
  const holder = useRef<HTMLDivElement>(null)
  const stage = useRef<FrameLoop<State>>(null)
  const [failure, setFailure] = useState<{ readonly error: unknown }>()

  useLayoutEffect(() => {
    const surface =
      'arrange' in painter
        ? holder.current && collageSurface(holder.current, painter)
        : canvas.current && paintedSurface(canvas.current, painter)
    if (box.current === null || surface === null) return undefined
    stage.current = createStage(box.current, surface, (error) => setFailure({ error }))
    return stage.current.stop
  }, [painter])

  useLayoutEffect(() => stage.current?.show(view), [view, painter])

  // Thrown from a render, it reaches the screen that offers a way back.
  if (failure) throw failure.error
  const picture = { style: PICTURE, role: 'img', 'aria-label': label }
  return (
    <div ref={box} style={BOX}>
      {'arrange' in painter ? <div ref={holder} {...picture} /> : <canvas ref={canvas} {...picture} />}
    </div>
  )
}
