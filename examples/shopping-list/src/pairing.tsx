import { useState, type JSX } from 'react'
import { useEntries, usePairing, useStore } from 'tandem-kv/react'

// A link only fills in the field, since joining leaves the list that this phone is on.
const invited = location.hash.slice(1)
history.replaceState(null, '', location.pathname)
addEventListener('hashchange', () => location.reload())

export function Pairing(): JSX.Element {
  const { step, shown, symbols, progress, peerName, error, invite, join, confirm, cancel } = usePairing()
  const [text, setText] = useState(invited)
  const hasItems = useEntries(useStore('shopping')).length > 0
  function submit(): void {
    join(text, {
      bring: hasItems && window.confirm('Take your items along? Otherwise they are left behind.'),
    })
    setText('')
  }
  if (step === 'idle' || step === 'paired' || step === 'failed')
    return (
      <section>
        <button onClick={() => invite('token')}>Invite by link</button>
        <button onClick={() => invite('code')}>Invite by code</button>
        {invited && text === invited && <p>You are invited. Join that list?</p>}
        <form action={submit}>
          <input
            aria-label="Link or code"
            placeholder="Link or code"
            value={text}
            onChange={({ target }) => setText(target.value)}
            autoFocus={Boolean(invited)}
          />
          <button disabled={!text}>Join</button>
        </form>
        {step !== 'idle' && <p role="alert">{error?.message ?? `Paired with ${peerName}.`}</p>}
      </section>
    )
  return (
    <section key={step} ref={reveal}>
      {shown?.kind === 'token' && (
        <input
          aria-label="Invite link"
          readOnly
          value={`${location.href}#${shown.text}`}
          onFocus={({ target }) => target.select()}
        />
      )}
      {shown?.kind === 'code' && <output aria-label="Code">{shown.text}</output>}
      {symbols.map(({ name, path }, at) => (
        <svg key={at} role="img" aria-label={name} viewBox="0 0 24 24">
          <path d={path} />
        </svg>
      ))}
      <p>
        {step === 'confirming'
          ? 'Does the other phone show these?'
          : (HINTS[progress ?? ''] ?? 'Waiting for the other phone…')}
      </p>
      {step === 'confirming' && <button onClick={() => confirm(true)}>They match</button>}
      {/* The second half of a double tap on Join lands here. */}
      <button onClick={({ detail }) => detail < 2 && cancel()}>Cancel</button>
    </section>
  )
}

function reveal(section: HTMLElement | null): void {
  section?.scrollIntoView()
}

const HINTS: Record<string, string> = {
  'no-answer': 'Nobody answers. Is the link or code right?',
  'no-server': 'The server is out of reach.',
}
