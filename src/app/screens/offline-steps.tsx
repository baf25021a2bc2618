import { useRef, useState, type ReactNode } from 'react'
import { OfflineCodeError } from '../../group/offline-code.ts'
import { QrCode } from '../pairing/qr-code.tsx'
import { Scanner } from '../pairing/scanner.tsx'
import { Icon } from '../ui/icon.tsx'
import { offlineWords as words } from './offline-words.ts'

interface StepProps {
  readonly heading: string
  readonly children?: ReactNode
}

export function ShowCode({ heading, code, children }: StepProps & { readonly code: string }): ReactNode {
  const field = useRef<HTMLInputElement>(null)
  const [copied, setCopied] = useState<boolean>()

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(code)
      setCopied(true)
    } catch {
      // A plain-http page has no clipboard API, but may still copy its selection.
      field.current?.select()
      setCopied(document.execCommand('copy'))
    }
  }

  return (
    <div className="columns offline-code">
      <QrCode content={code} label={words.qrCode} />
      <section className="stack">
        <h2 className="lead">{heading}</h2>
        {children}
        <label className="invite-link">
          <span className="muted">{words.asText}</span>
          <input ref={field} readOnly value={code} onFocus={({ target }) => target.select()} />
        </label>
        <button type="button" className="button" onClick={() => void copy()}>
          <Icon name={copied ? 'check' : 'copy'} />
          {copied ? words.copied : words.copy}
        </button>
        {copied === false && <output className="muted">{words.copyByHand}</output>}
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
