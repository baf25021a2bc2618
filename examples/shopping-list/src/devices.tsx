import type { JSX } from 'react'
import { useGroup, useMembers, useStatus, useStore } from 'tandem-kv/react'

function ifSure(question: string, action: () => Promise<void> | undefined): void {
  if (confirm(question)) action()?.catch((error: Error) => alert(error.message))
}

export function Devices(): JSX.Element {
  const group = useGroup()
  const risk = useStatus(useStore('shopping')).delivered ? '' : ' Some changes are not delivered yet.'
  return (
    <>
      <button onClick={() => ifSure(`Erase the list from this phone?${risk}`, () => group?.erase())}>
        Sign out
      </button>
      {useMembers().map(({ id, name, path }) => (
        <div role="group" aria-label={name} key={id}>
          <span>
            {name} <small>{path === 'none' ? 'away' : 'online'}</small>
          </span>
          <button onClick={() => ifSure(`Remove ${name}?`, () => group?.remove(id))}>Remove</button>
        </div>
      ))}
    </>
  )
}
