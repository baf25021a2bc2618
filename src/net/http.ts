import { concatBytes } from '@noble/hashes/utils.js'

export type Fetch = (url: string, init: RequestInit) => Promise<Response>

/** Throws as soon as the body passes the limit. `onProgress` is called for each piece. */
export async function readBody(
  response: Response,
  maxBytes: number,
  onProgress?: () => void,
): Promise<Uint8Array> {
  const reader: ReadableStreamDefaultReader<Uint8Array> | undefined = response.body?.getReader()
  const pieces: Uint8Array[] = []
  for (let bytes = 0; ;) {
    onProgress?.()
    const piece = (await reader?.read())?.value
    if (!piece) return concatBytes(...pieces)
    bytes += piece.length
    if (bytes > maxBytes) {
      await reader?.cancel()
      throw new RangeError(`The answer is longer than ${maxBytes} bytes`)
    }
    pieces.push(piece)
  }
}
