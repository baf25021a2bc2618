import encodeQR from 'qr'
import { useMemo, useRef, useState, type ReactNode } from 'react'
import { Icon } from '../ui/icons.tsx'

interface QrCodeProps {
  readonly content: string
  readonly label: string
}

export function QrCode({ content, label }: QrCodeProps): ReactNode {
  const source = useMemo(
    () => `data:image/svg+xml,${encodeURIComponent(encodeQR(content, 'svg', { border: 4 }))}`,
    [content],
  )
  return <img className="qr-code" src={source} alt={label} />
}

interface CopyFieldProps {
  readonly label: string
  readonly value: string
  readonly testId?: string
  readonly words: Readonly<Record<'copy' | 'copied' | 'copyByHand', string>>
  /** More buttons for the row. */
  readonly children?: ReactNode
}

export function CopyField({ label, value, testId, words, children }: CopyFieldProps): ReactNode {
  const field = useRef<HTMLInputElement>(null)
  const [copied, setCopied] = useState<boolean>()

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(value)
      setCopied(true)
    } catch {
      // A plain-http page has no clipboard API, but may still copy its selection.
      field.current?.select()
      setCopied(document.execCommand('copy'))
    }
  }

  return (
    <>
      <label className="invite-link">
        <span className="muted">{label}</span>
        <input
          ref={field}
          data-testid={testId}
          readOnly
          value={value}
          onFocus={({ target }) => target.select()}
        />
      </label>
      <div className="button-row">
        <button type="button" className="button" onClick={() => void copy()}>
          <Icon name={copied ? 'check' : 'copy'} />
          {copied ? words.copied : words.copy}
        </button>
        {children}
      </div>
      {copied === false && <output className="muted">{words.copyByHand}</output>}
    </>
  )
}
