import { readCode } from './code/code.ts'
import { INVITE_LENGTH, isInvite } from './invite/token.ts'
import { findOfflineCode } from './offline/offline-code.ts'

export interface Entry {
  readonly kind: 'token' | 'code' | 'offer' | 'reply'
  readonly value: string
}

/** From the start of each word. Mail programs break long lines, and words may follow a link without a space. */
const CANDIDATES = /* @__PURE__ */ new RegExp(`(?:^|[^\\w-])(?=((?:[\\w-]\\s*){${INVITE_LENGTH}}))`, 'g')
/** Near a token's length, and with small letters and several capitals, unlike a word or a page's anchor. */
const TOKEN_LIKE = /^(?=.{16,34}$)(?=.*[a-z])(?:.*[A-Z]){3}/

/**
 * What a typed, pasted or scanned text holds. Of a link only the token counts, never its address. A damaged token, offer
 * or reply counts as its kind, so that whatever takes it can say what happened to it.
 */
export function readEntry(typed: string): Entry | null {
  const text = typed
    .normalize('NFKC')
    .replace(/\p{Format}/gu, '')
    // Link wrappers encode the address that they carry, some of them twice.
    .replace(/%(?:25)*([2-7][\da-f])/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)))
    .trim()
  const offline = findOfflineCode(text)
  if (offline) return offline
  const token = wholeTokenIn(text) ?? /\/join\/([\w-]+)/.exec(text)?.[1]
  if (token) return { kind: 'token', value: token }
  const damaged = damagedTokenIn(text)
  const code = codeIn(damaged ? text.replace(damaged, '') : text)
  if (code) return { kind: 'code', value: code }
  return damaged ? { kind: 'token', value: damaged } : null
}

function wholeTokenIn(text: string): string | undefined {
  return Array.from(text.matchAll(CANDIDATES), ([, found = '']) => found.replace(/\s/g, '')).find(isInvite)
}

function damagedTokenIn(text: string): string | undefined {
  const words = text.replace(/:\/\/[^\s#]*/g, ' ').match(/[\w-]+/g)
  return words?.find((word) => TOKEN_LIKE.test(word))
}

function codeIn(text: string): string | undefined {
  if (text.includes('://')) return undefined
  const numbers = text.match(/\d(?:[\s\p{Dash}.ー]*\d)*/gu) ?? []
  const codes = new Set(numbers.map(readCode).filter((code) => code !== null))
  return codes.size === 1 ? [...codes][0] : undefined
}
