import { useEffect, useState } from 'react'
import type { GameKit } from '../../games/kit/kit.ts'
import type { MatchView } from '../../match/view.ts'
import { preferences } from '../settings/preferences.ts'
import { hasHadGesture, onGesture } from '../ui/gesture.ts'
import { createCueTracker } from './cues.ts'
import { TUNES, type Sound } from './sounds.ts'
import { playTune, wakeSpeaker } from './speaker.ts'

/** Not every key counts as a gesture, so the browser is asked where it can say. */
function mayBeHeard(): boolean {
  return (
    document.visibilityState === 'visible' && (navigator.userActivation?.hasBeenActive ?? hasHadGesture())
  )
}

// The tap that starts a match comes before its screen does.
onGesture(() => {
  if (preferences.get().sound && mayBeHeard()) void wakeSpeaker()
})

function signal(sound: Sound): void {
  if (!mayBeHeard()) return
  const tune = TUNES[sound]
  const wanted = preferences.get()
  if (wanted.sound) void playTune(tune)
  if (wanted.vibration && tune.vibration && 'vibrate' in navigator) navigator.vibrate([...tune.vibration])
}

/** Sounds and vibrates as the match goes on. */
export function useFeedback(kit: GameKit, view: MatchView): void {
  const [soundsFor] = useState(createCueTracker)
  useEffect(() => soundsFor(kit, view).forEach(signal), [soundsFor, kit, view])
}
