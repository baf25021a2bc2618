import type { Page } from '@playwright/test'

/** Adds to `record` every socket message to and from the page, and every request with its headers and body. */
export function recordTraffic(page: Page, record: Promise<string>[]): void {
  const add = (text: string | Buffer) => record.push(Promise.resolve(text.toString('latin1')))
  page.on('websocket', (socket) => {
    add(socket.url())
    socket.on('framesent', ({ payload }) => add(payload))
    socket.on('framereceived', ({ payload }) => add(payload))
  })
  page.context().on('request', (request) => {
    // A fragment stays in the browser.
    add(`${request.url().split('#')[0]} ${request.postData()}`)
    record.push(request.allHeaders().then(JSON.stringify))
  })
}

/** The text, and all that could be base64 in it, decoded from each of the four possible starts. */
function readings(text: string): Buffer[] {
  const runs = text.match(/[\w+/-]{8,}/g) ?? []
  const decoded = runs.flatMap((run) => [0, 1, 2, 3].map((start) => Buffer.from(run.slice(start), 'base64')))
  return [Buffer.from(text), ...decoded]
}

/** Ids and secrets are bytes written as text, so they could also travel as those bytes, less any checksum. */
function forms(word: string): Buffer[] {
  const asText = Buffer.from(word)
  if (!/^[\w-]{24,64}$/.test(word)) return [asText]
  const bytes = Buffer.from(word, /^[\da-f]+$/.test(word) ? 'hex' : 'base64').subarray(0, 12)
  return [asText, bytes, Buffer.from(bytes.toString('hex'))]
}

/** Those of the words that can be read in the messages, in plain or base64 form. */
export function findWords(messages: readonly string[], words: readonly string[]): string[] {
  const all = Buffer.concat(messages.flatMap(readings))
  return words.filter((word) => forms(word).some((form) => all.includes(form)))
}
