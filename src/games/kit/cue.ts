/** What a game may ask to be heard and felt. The app gives each its notes and its vibration. */
export type GameSound = 'place' | 'rival-place' | 'slide' | 'undo' | 'power' | 'level' | 'hit' | 'alert'

export interface Cue<Sound = GameSound> {
  readonly sound: Sound
  /**
   * Tells this event from the match's others of the same sound. A screen that draws ahead can show an event, take it
   * back and show it again, and it is heard only the first time.
   */
  readonly event?: string | number
}

export function cueIf<Sound extends string>(
  happened: boolean,
  sound: Sound,
  event?: string | number,
): Cue<Sound>[] {
  return happened ? [{ sound, ...(event !== undefined && { event }) }] : []
}
