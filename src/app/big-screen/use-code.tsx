import { useEffect, useState, type ReactNode } from 'react'
import type { Obstacle } from '../../pairing/obstacles.ts'
import { InviteOffer } from '../pairing/invite/invite-offer.ts'
import { records } from '../profile/profile-store.ts'
import { isFull, type Room } from '../rooms/room.ts'
import { useInvites } from '../rooms/use-rooms.ts'
import { hideCode, screenInvites, showCode, withdrawCodes } from './screen-code.ts'

/** One long timer would be late after the laptop has slept. */
const CHECK_MS = 2000

export interface Code {
  readonly token: string | undefined
  readonly isFull: boolean
  readonly obstacle: Obstacle | null
}

/** Keeps a working invite at hand while `isShown`. The node draws nothing: it answers those who scan. */
export function useCode(room: Room, isShown: boolean): [Code, ReactNode] {
  const { id } = room
  const all = useInvites()
  const [token, setToken] = useState<string>()
  const [trouble, setTrouble] = useState<{ readonly token: string; readonly obstacle: Obstacle | null }>()

  useEffect(() => {
    if (!isShown) return hideCode(records, id, Date.now())
    const follow = (): void => setToken(showCode(records, id, Date.now())?.token)
    const stop = records.rooms.subscribe(follow)
    const timer = setInterval(follow, CHECK_MS)
    follow()
    return () => {
      stop()
      clearInterval(timer)
      setToken(undefined)
    }
  }, [id, isShown])
  useEffect(() => () => withdrawCodes(records, id), [id])

  const offers = screenInvites(all, id).map((invite) => (
    <InviteOffer
      key={invite.token}
      invite={invite}
      onObstacle={(obstacle) => invite.token === token && setTrouble({ token, obstacle })}
    />
  ))
  const obstacle = trouble && trouble.token === token ? trouble.obstacle : null
  return [{ token, isFull: isFull(room), obstacle }, offers]
}
