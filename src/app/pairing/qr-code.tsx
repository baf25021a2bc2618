import encodeQR from 'qr'
import { useMemo, type ReactNode } from 'react'
import { text } from '../text.ts'

export function QrCode({ content }: { readonly content: string }): ReactNode {
  const source = useMemo(
    () => `data:image/svg+xml,${encodeURIComponent(encodeQR(content, 'svg', { border: 4 }))}`,
    [content],
  )
  return <img className="qr-code" src={source} alt={text.invite.qrCode} />
}
