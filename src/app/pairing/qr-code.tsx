import encodeQR from 'qr'
import { useMemo, type ReactNode } from 'react'
import { text } from '../text.ts'

interface QrCodeProps {
  readonly content: string
  readonly label?: string
}

export function QrCode({ content, label = text.invite.qrCode }: QrCodeProps): ReactNode {
  const source = useMemo(
    () => `data:image/svg+xml,${encodeURIComponent(encodeQR(content, 'svg', { border: 4 }))}`,
    [content],
  )
  return <img className="qr-code" src={source} alt={label} />
}
