import { useSyncExternalStore, type ReactNode } from 'react'
import { BackLink } from '../navigation.tsx'
import { words as playWords } from '../play/words.ts'
import type { OpenRoom } from '../rooms/open-room.ts'
import { preferences, usePreferences } from '../settings/preferences.ts'
import { Icon } from '../ui/icons.tsx'
import { words as uiWords } from '../ui/words.ts'
import type { Programme } from './use-programme.ts'
import { words } from './words.ts'

const ENTER = 'M14 4h6v6M20 4l-6.5 6.5M10 20H4v-6M4 20l6.5-6.5'
const LEAVE = 'M14 4v6h6M14 10l6.5-6.5M10 20v-6H4M10 14l-6.5 6.5'

interface ToolsProps {
  readonly open: OpenRoom
  readonly programme: Programme
}

/** The screen runs by itself. These are for whoever sets it up. */
export function Tools({ open, programme: { view, flip } }: ToolsProps): ReactNode {
  const { sound } = usePreferences()
  // oxlint-disable-next-line compat/compat -- where it is missing there is no button
  const canFillScreen = document.fullscreenEnabled
  return (
    <div className="tools">
      <BackLink className="icon-button" aria-label={uiWords.home} title={uiWords.home}>
        <Icon name="left" />
      </BackLink>
      <Tool
        label={sound ? playWords.mute : playWords.unmute}
        onClick={() => preferences.update({ sound: !sound })}
      >
        <Icon name={sound ? 'sound' : 'mute'} />
      </Tool>
      {canFillScreen && <FullScreen />}
      {flip && (
        <Tool label={view ? words.showCode : words.showMatch} onClick={flip}>
          <Icon name={view ? 'add-person' : 'eye'} />
        </Tool>
      )}
      {!view && (
        <button
          type="button"
          className="button"
          data-testid="play-here"
          onClick={() => open.setScreen(false)}
        >
          {words.playHere}
        </button>
      )}
    </div>
  )
}

interface ToolProps {
  readonly label: string
  readonly onClick: () => void
  readonly children: ReactNode
}

function Tool({ label, onClick, children }: ToolProps): ReactNode {
  return (
    <button type="button" className="icon-button" aria-label={label} title={label} onClick={onClick}>
      {children}
    </button>
  )
}

function followFullScreen(listener: () => void): () => void {
  document.addEventListener('fullscreenchange', listener)
  return () => document.removeEventListener('fullscreenchange', listener)
}

function isFullScreen(): boolean {
  // oxlint-disable-next-line compat/compat -- where it is missing the page is never full screen
  return Boolean(document.fullscreenElement)
}

export function leaveFullScreen(): void {
  if (isFullScreen()) document.exitFullscreen().catch(() => {})
}

function FullScreen(): ReactNode {
  const isFull = useSyncExternalStore(followFullScreen, isFullScreen)
  const enter = (): void => void document.documentElement.requestFullscreen().catch(() => {})
  return (
    <Tool label={isFull ? words.exitFullScreen : words.fullScreen} onClick={isFull ? leaveFullScreen : enter}>
      <svg className="icon" viewBox="0 0 24 24" aria-hidden="true">
        <path d={isFull ? LEAVE : ENTER} />
      </svg>
    </Tool>
  )
}
