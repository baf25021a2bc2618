import type { ReactNode } from 'react'
import { text } from '../text.ts'
import { Icon } from '../ui/icon.tsx'
import { CopyField } from './copy-field.tsx'

export function ShareLink({ link }: { readonly link: string }): ReactNode {
  function share(): void {
    // Closing the share sheet rejects too, and the link is still there to copy.
    navigator.share({ title: text.appName, url: link }).catch(() => undefined)
  }

  return (
    <CopyField label={text.invite.link} value={link} testId="invite-link" words={text.invite}>
      {'share' in navigator && (
        <button type="button" className="button" onClick={share}>
          <Icon name="share" />
          {text.invite.share}
        </button>
      )}
    </CopyField>
  )
}
