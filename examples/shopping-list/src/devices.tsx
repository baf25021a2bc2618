import type { JSX } from 'react'
import { useGroup, useMembers } from 'tandem-kv/react'
import { Pairing } from './pairing.tsx'

function ifSure(question: string, action: () => Promise<void> | undefined): void {
  if (confirm(question)) action()?.catch((error: Error) => alert(error.message))
}

export function Devices(): JSX.Element {
  const group = useGroup()
  return (
    <>
      {useMembers().map(({ id, name, path }) => (
        <div role="group" aria-label={name} key={id}>
          <span>
            {name} <small>{path === 'none' ? 'away' : 'online'}</small>
          </span>
          <button onClick={() => ifSure(`Remove ${name}?`, () => group?.remove(id))}>Remove</button>
        </div>
      ))}
      <Pairing />
      <button onClick={() => ifSure('Erase the list from this phone?', () => group?.erase())}>
        Sign out
      </button>
    </>
  )
}
