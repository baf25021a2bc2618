import type { ReactNode } from 'react'
import { preferences, usePreferences } from '../settings/preferences.ts'
import { Icon } from '../ui/icon.tsx'
import { words } from './words.ts'

export function MuteButton(): ReactNode {
  const { sound } = usePreferences()
  return (
    <button type="button" className="button" onClick={() => preferences.update({ sound: !sound })}>
      <Icon name={sound ? 'sound' : 'mute'} />
      {sound ? words.mute : words.unmute}
    </button>
  )
}
