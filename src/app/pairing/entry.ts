import { readCode } from '../../pairing/code/code.ts'
import { INVITE_LENGTH, isInvite } from '../../pairing/invite/token.ts'
import { findOffer } from '../../pairing/offline/offline-code.ts'

export interface Entry {
  readonly kind: 'code' | 'invite' | 'offline'
  readonly value: string
}

/** What a typed, pasted or scanned text holds. Of a link only the token is taken, never its address. */
export function readEntry(typed: string): Entry | null {
  const text = typed
    .normalize('NFKC')
    .replace(/\p{Format}/gu, '')
    // Link wrappers encode the address that they carry, some of them twice.
    .replace(/%(?:25)*([2-7][\da-f])/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)))
    .trim()
  const offline = findOffer(text)
  if (offline) return { kind: 'offline', value: offline }
  const token = tokenIn(text)
  if (token) return { kind: 'invite', value: token }
  const code = codeIn(text)
  return code ? { kind: 'code', value: code } : null
}

/** A damaged token is returned too, so that the next screen can say what happened to it. */
function tokenIn(text: string): string | undefined {
  const tails = text.split('/join/').slice(1)
  // Mail programs break long lines, and words may follow a link without a space.
  const whole = [...tails, text].map((tail) => tail.replace(/\s/g, '').slice(0, INVITE_LENGTH)).find(isInvite)
  return whole ?? /^[\w-]+/.exec(tails.at(-1) ?? '')?.[0]
}

function codeIn(text: string): string | undefined {
  if (text.includes('://')) return undefined
  const numbers = text.match(/\d(?:[\s\p{Dash}.ー]*\d)*/gu) ?? []
  const codes = new Set(numbers.map(readCode).filter((code) => code !== null))
  return codes.size === 1 ? [...codes][0] : undefined
}
