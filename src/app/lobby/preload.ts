import { loadKit } from '../play/game-kit.tsx'
import { loadHub } from '../rooms/use-rooms.ts'
import { DEFAULT_GAME } from './use-pick.ts'

/** Fetches what a new room shows first. The screen that needs a part reports a failure to fetch it. */
export function preloadRoom(): void {
  void Promise.allSettled([loadHub(), loadKit(DEFAULT_GAME)])
}
