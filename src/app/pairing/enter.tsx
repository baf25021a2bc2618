import { useState, type ReactNode } from 'react'
import { useLocation } from 'wouter'
import { readEntry } from '../../pairing/entry.ts'
import { paths } from '../navigation.tsx'
import { Page } from '../ui/page.tsx'
import { CodeAttempt } from './code/code-attempt.tsx'
import { Scanner } from './scanner.tsx'
import { words } from './words.ts'
import './pairing.css'

/** Takes a typed code, a pasted link or a scan. An installed app on iOS needs it, because links never open there. */
export function Enter(): ReactNode {
  const [, navigate] = useLocation()
  const [typed, setTyped] = useState('')
  const [code, setCode] = useState<string>()
  const [unreadable, setUnreadable] = useState<keyof typeof words.enter.unreadable>()

  function follow(text: string, source: keyof typeof words.enter.unreadable): void {
    const entry = readEntry(text)
    setUnreadable(entry ? undefined : source)
    if (entry?.kind === 'code') setCode(entry.value)
    else if (entry?.kind === 'token') navigate(paths.join(entry.value), { replace: true })
    else if (entry) navigate(`${paths.offline}/${entry.value}`, { replace: true })
  }

  if (code) {
    return (
      <Page title={words.enter.title}>
        <CodeAttempt code={code} onBack={() => setCode(undefined)} />
      </Page>
    )
  }
  return (
    <Page title={words.enter.title}>
      <div className="columns">
        <form
          className="stack"
          onSubmit={(event) => {
            event.preventDefault()
            follow(typed, 'typed')
          }}
        >
          <h2 className="lead">{words.enter.instruction}</h2>
          <label className="invite-link">
            <span className="muted">{words.enter.field}</span>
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
              {words.enter.unreadable[unreadable]}
            </p>
          )}
          <button type="submit" className="button primary">
            {words.enter.submit}
          </button>
        </form>
        {/* The field is there from the start, so a failed camera needs nothing in its place. */}
        <Scanner onText={(text) => follow(text, 'scanned')} fallback={null} />
      </div>
    </Page>
  )
}
