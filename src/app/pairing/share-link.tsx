import { useRef, useState, type ReactNode } from 'react'
import { text } from '../text.ts'
import { Icon } from '../ui/icon.tsx'

export function ShareLink({ link }: { readonly link: string }): ReactNode {
  const field = useRef<HTMLInputElement>(null)
  const [copied, setCopied] = useState<boolean>()

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(link)
      setCopied(true)
    } catch {
      // A plain-http page has no clipboard API, but may still copy its selection.
      field.current?.select()
      setCopied(document.execCommand('copy'))
    }
  }

  function share(): void {
    // Closing the share sheet rejects too, and the link is still there to copy.
    navigator.share({ title: text.appName, url: link }).catch(() => undefined)
  }

  return (
    <>
      <label className="invite-link">
        <span className="muted">{text.invite.link}</span>
        <input
          ref={field}
          data-testid="invite-link"
          readOnly
          value={link}
          onFocus={({ target }) => target.select()}
        />
      </label>
      <div className="button-row">
        <button type="button" className="button" onClick={() => void copy()}>
          <Icon name={copied ? 'check' : 'copy'} />
          {copied ? text.invite.copied : text.invite.copy}
        </button>
        {'share' in navigator && (
          <button type="button" className="button" onClick={share}>
            <Icon name="share" />
            {text.invite.share}
          </button>
        )}
      </div>
      {copied === false && <output className="muted">{text.invite.copyByHand}</output>}
    </>
  )
}
