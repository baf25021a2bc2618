import { useLayoutEffect, useRef, useState, type CSSProperties, type ReactElement } from 'react'
import type { MatchView } from '../../../match/view.ts'
import type { FrameLoop } from './frame-loop.ts'
import type { Painter } from './painter.ts'
import { createStage } from './stage.ts'

export interface CanvasBoardProps<State> {
  readonly view: MatchView<State>
  /** Keep it the same between renders: a new painter draws its backdrop again. */
  readonly painter: Painter<State>
  /** What a screen reader says for the board. */
  readonly label: string
}

const BOX: CSSProperties = { position: 'relative', width: '100%', height: '100%' }
/** Out of the flow, or the canvas would hold its box open when the window shrinks. */
const CANVAS: CSSProperties = { position: 'absolute', inset: 0, margin: 'auto' }

/** Fills its parent, which must have a height of its own. Frames are drawn outside React. */
export function CanvasBoard<State>({ view, painter, label }: CanvasBoardProps<State>): ReactElement {
  const box = useRef<HTMLDivElement>(null)
  const canvas = useRef<HTMLCanvasElement>(null)
  const stage = useRef<FrameLoop<State>>(null)
  const [failure, setFailure] = useState<{ readonly error: unknown }>()

  useLayoutEffect(() => {
    if (box.current === null || canvas.current === null) return undefined
    stage.current = createStage(box.current, canvas.current, painter, (error) => setFailure({ error }))
    return stage.current.stop
  }, [painter])

  useLayoutEffect(() => stage.current?.show(view), [view, painter])

  // Thrown from a render, it reaches the screen that offers a way back.
  if (failure) throw failure.error
  return (
    <div ref={box} style={BOX}>
      <canvas ref={canvas} style={CANVAS} role="img" aria-label={label} />
    </div>
  )
}
