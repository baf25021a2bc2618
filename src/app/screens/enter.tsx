import { useState, type ReactNode } from 'react'
import { useLocation } from 'wouter'
import { CodeAttempt } from '../pairing/code-attempt.tsx'
import { readEntry } from '../pairing/entry.ts'
import { Scanner } from '../pairing/scanner.tsx'
import { paths } from '../paths.ts'
import '../styles/pairing.css'
import { Page } from '../ui/page.tsx'
import { pairingWords } from './pairing-words.ts'

const words = pairingWords.enter

/** The joiner's way in when no link opens the app: an installed app on iOS never receives one. */
export function Enter(): ReactNode {
  const [, navigate] = useLocation()
  const [typed, setTyped] = useState('')
  const [code, setCode] = useState<string>()
  const [unreadable, setUnreadable] = useState<keyof typeof words.unreadable>()

  function follow(text: string, source: keyof typeof words.unreadable): void {
    const entry = readEntry(text)
    setUnreadable(entry ? undefined : source)
    if (entry?.kind === 'code') setCode(entry.value)
    else if (entry?.kind === 'invite') navigate(paths.join(entry.value), { replace: true })
    else if (entry) navigate(`${paths.offline}/${entry.value}`, { replace: true })
  }

  if (code) {
    return (
      <Page title={words.title}>
        <CodeAttempt code={code} onBack={() => setCode(undefined)} />
      </Page>
    )
  }
  return (
    <Page title={words.title}>
      <div className="columns">
        <form
          className="stack"
          onSubmit={(event) => {
            event.preventDefault()
            follow(typed, 'typed')
          }}
        >
          <h2 className="lead">{words.instruction}</h2>
          <label className="invite-link">
            <span className="muted">{words.field}</span>
            <input
              value={typed}
              inputMode="numeric"
              enterKeyHint="go"
              autoComplete="off"
              spellCheck={false}
              aria-invalid={unreadable === 'typed'}
              onChange={({ target }) => {
                setTyped(target.value)
                setUnreadable(undefined)
              }}
            />
          </label>
          {unreadable && (
            <p className="notice" role="alert">
              {words.unreadable[unreadable]}
            </p>
          )}
          <button type="submit" className="button primary">
            {words.submit}
          </button>
        </form>
        {/* The field is there from the start, so a failed camera needs nothing in its place. */}
        <Scanner onText={(text) => follow(text, 'scanned')} fallback={null} />
      </div>
    </Page>
  )
}
