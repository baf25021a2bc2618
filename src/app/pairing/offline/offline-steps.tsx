import { useState, type ReactNode } from 'react'
import { OfflineCodeError } from '../../../pairing/offline/offline-code.ts'
import { CopyField, QrCode } from '../code-display.tsx'
import { Scanner } from '../scanner.tsx'
import { words } from './words.ts'

interface StepProps {
  readonly heading: string
  readonly children?: ReactNode
}

export function ShowCode({ heading, code, children }: StepProps & { readonly code: string }): ReactNode {
  return (
    <div className="columns offline-code">
      <QrCode content={code} label={words.qrCode} />
      <section className="stack">
        <h2 className="lead">{heading}</h2>
        {children}
        <CopyField label={words.asText} value={code} words={words} />
      </section>
    </div>
  )
}

export type Flaw = OfflineCodeError['code']

/** Runs `read`, and returns what it found wrong with a code. */
export function flawIn(read: () => void): Flaw | undefined {
  try {
    read()
    return undefined
  } catch (error) {
    if (error instanceof OfflineCodeError) return error.code
    throw error
  }
}

interface ReadCodeProps extends StepProps {
  /** Throws an `OfflineCodeError` to refuse the text. */
  readonly onText: (text: string) => void
  readonly firstFlaw?: Flaw | undefined
}

export function ReadCode({ heading, onText, firstFlaw, children }: ReadCodeProps): ReactNode {
  const [flaw, setFlaw] = useState(firstFlaw)
  const [pasting, setPasting] = useState(false)
  const take = (text: string): void => setFlaw(flawIn(() => onText(text)))
  const form = <PasteForm onText={take} />
  return (
    <div className="columns offline-reader">
      {pasting ? form : <Scanner onText={take} fallback={form} />}
      <section className="stack">
        <h2 className="lead">{heading}</h2>
        {flaw && (
          <p className="notice" role="alert">
            {words.flaws[flaw]}
          </p>
        )}
        <button type="button" className="button offline-switch" onClick={() => setPasting(!pasting)}>
          {pasting ? words.scanInstead : words.pasteInstead}
        </button>
        {children}
      </section>
    </div>
  )
}

function PasteForm({ onText }: { readonly onText: (text: string) => void }): ReactNode {
  const [typed, setTyped] = useState('')
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault()
        onText(typed)
      }}
    >
      <label className="invite-link">
        <span className="muted">{words.paste}</span>
        <input
          required
          autoCapitalize="off"
          autoComplete="off"
          spellCheck={false}
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
      </label>
      <button className="button primary">{words.use}</button>
    </form>
  )
}
