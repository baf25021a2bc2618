import { fromBase64UrlEncoded, toBase64UrlEncoded } from 'lib0/buffer'
import { decodeUtf8, encodeUtf8 } from 'lib0/string'
import * as v from 'valibot'

export const toBase64Url: (bytes: Uint8Array) => string = toBase64UrlEncoded

/** Null unless `text` is unpadded base64url. */
export function fromBase64Url(text: string): Uint8Array | null {
  return /^[\w-]*$/.test(text) && text.length % 4 !== 1 ? fromBase64UrlEncoded(text) : null
}

export function encodeJson(value: unknown): Uint8Array {
  return encodeUtf8(JSON.stringify(value))
}

/** Null unless `json` is JSON that fits the schema. */
export function parseJson<T>(schema: v.GenericSchema<unknown, T>, json: string | Uint8Array): T | null {
  try {
    return v.parse(schema, JSON.parse(typeof json === 'string' ? json : decodeUtf8(json)))
  } catch {
    return null
  }
}

/** Of a file that starts with an ASCII character. Without a byte order mark, UTF-16 shows in that character's zero byte. */
export function encodingOf([first, second]: Uint8Array): string {
  if ((first === 0xfe && second === 0xff) || first === 0) return 'utf-16be'
  return (first === 0xff && second === 0xfe) || second === 0 ? 'utf-16le' : 'utf-8'
}
