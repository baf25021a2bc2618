import { useEffect, useEffectEvent, useRef, useState, type ReactNode } from 'react'
import { watchCamera, type CameraProblem } from './camera.ts'
import { words } from './words.ts'
import './scanner.css'

interface ScannerProps {
  /** Called once for each code, until another one is seen. */
  readonly onText: (text: string) => void
  /** Another way to enter the code, shown when the camera fails. */
  readonly fallback: ReactNode
}

export function Scanner({ onText, fallback }: ScannerProps): ReactNode {
  const video = useRef<HTMLVideoElement>(null)
  const [problem, setProblem] = useState<CameraProblem | null>(null)
  // The fallback stays if the camera recovers, because the user may be typing into it.
  const [hasFailed, setHasFailed] = useState(false)
  const read = useEffectEvent(onText)

  useEffect(() => {
    if (!video.current) return undefined
    return watchCamera(video.current, {
      text: (text) => read(text),
      problem(found) {
        setProblem(found)
        if (found) setHasFailed(true)
      },
    })
  }, [])

  return (
    <div className="scanner" data-testid="scanner" data-problem={problem} data-fallback={hasFailed}>
      <video ref={video} aria-label={words.scanner.picture} muted playsInline />
      {problem && (
        <p className="notice" role="alert">
          {words.scanner.problems[problem]}
        </p>
      )}
      {hasFailed && fallback}
    </div>
  )
}
