import { useState, type ReactNode } from 'react'
import { Link, useLocation } from 'wouter'
import { paths } from '../navigation.tsx'
import { Icon } from '../ui/icons.tsx'
import { useViews } from './use-rooms.ts'
import { words } from './words.ts'

/** Says, on any screen but home, who has come to another room. It stays until they leave or it is dismissed. */
export function WaitingNotice(): ReactNode {
  const [location] = useLocation()
  const [dismissed, setDismissed] = useState<readonly string[]>([])
  const waiting = [...useViews().values()].flatMap(({ room, people }) =>
    people.players.flatMap(({ id, name, presence }) =>
      presence === 'waiting' && !room.stranger ? [{ key: `${room.id} ${id}`, room: room.id, name }] : [],
    ),
  )
  const isWaiting = (key: string): boolean => waiting.some((each) => each.key === key)
  if (!dismissed.every(isWaiting)) setDismissed(dismissed.filter(isWaiting))

  // Whoever is seen in their room needs no announcing once we have left it.
  const seen = waiting.filter(({ key, room }) => location === paths.room(room) && !dismissed.includes(key))
  if (seen.length > 0) setDismissed([...dismissed, ...seen.map(({ key }) => key)])

  const first = waiting.find(({ key }) => !dismissed.includes(key))
  if (!first || location === paths.home || /^\/(join|invite|enter|offline)/.test(location)) return null
  return (
    <div key={first.key} className="waiting-notice" role="status">
      <Link href={paths.room(first.room)}>{words.waitingForYou(first.name)}</Link>
      <button
        type="button"
        className="icon-button"
        aria-label={words.dismiss}
        onClick={() => setDismissed([...dismissed, first.key])}
      >
        <Icon name="close" />
      </button>
    </div>
  )
}
