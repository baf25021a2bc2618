/** All that a command reads from its user and shows them. Results go to standard output, and all else to standard error. */
import { once } from 'node:events'
import { createReadStream } from 'node:fs'
import type { Readable, Writable } from 'node:stream'
import { setImmediate } from 'node:timers/promises'

export const EXIT = { failed: 1, usage: 2, undelivered: 3, notFound: 4, stopped: 130 } as const

/** A wait that lasts longer than this is explained. */
const SILENCE_MS = 3000
const CLEAR_LINE = '\r\x1b[K'
/** Control characters, and those that reorder or break a line. */
const UNPRINTABLE = /[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu

/** Ends a command with a message for its user. */
export class Failure extends Error {
  readonly exitCode: number

  constructor(message: string, exitCode: number = EXIT.failed) {
    super(message)
    this.exitCode = exitCode
  }
}

/** One line that a terminal shows and never obeys. The escapes are JSON's, so JSON keeps its meaning. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) =>
    character === '\n' ? '\\n' : `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  )
}

/** As `printable`, but line ends and tabs stay. */
export function printableLines(text: string): string {
  return text.replaceAll('\r\n', '\n').replace(/[^\n\t]+/g, printable)
}

interface Streams {
  readonly stdin: Readable & { readonly isTTY?: boolean }
  readonly stdout: Writable & { readonly isTTY?: boolean }
  readonly stderr: Writable & { readonly isTTY?: boolean }
}

export class Terminal {
  readonly #streams: Streams
  readonly #stopping = new AbortController()
  /** Aborts when the user asks the command to stop, or its output has nowhere to go. */
  readonly signal = this.#stopping.signal
  readonly stopped: Promise<unknown> = once(this.signal, 'abort')
  readonly stop = (): void => this.#stopping.abort()
  /** Set if output was lost, other than by a reader that had read enough, as `head` does. */
  outputError: Error | undefined
  #written: Promise<unknown> = Promise.resolve()
  #showsProgress = false

  constructor(streams: Streams) {
    this.#streams = streams
    streams.stdout.on('error', (error: NodeJS.ErrnoException) => {
      if (error.code !== 'EPIPE') this.outputError ??= error
      this.stop()
    })
    streams.stderr.on('error', () => {})
  }

  /** Whether results go to a person's screen. */
  get isScreen(): boolean {
    return this.#streams.stdout.isTTY === true
  }

  /** Exactly as given. */
  write(data: string | Uint8Array): void {
    this.progress(null)
    this.#written = new Promise((resolve) => this.#streams.stdout.write(data, resolve))
  }

  /** One line, with tabs between the columns. */
  print(...columns: string[]): void {
    this.write(`${columns.map(printable).join('\t')}\n`)
  }

  printJson(value: unknown): void {
    this.print(JSON.stringify(value))
  }

  note(message: string): void {
    this.writeError(`tandem: ${printable(message)}\n`)
  }

  writeError(text: string): void {
    this.progress(null)
    this.#streams.stderr.write(printableLines(text))
  }

  /** Shown only on a screen, where each call replaces the last. */
  progress(bytes: { readonly done: number; readonly total: number } | null): void {
    const { stderr } = this.#streams
    if (!stderr.isTTY || !(bytes || this.#showsProgress)) return
    const megabytes = (count: number): string => (count / 1e6).toFixed(1)
    const line = bytes ? `Transferring: ${megabytes(bytes.done)} of ${megabytes(bytes.total)} MB` : ''
    stderr.write(CLEAR_LINE + line)
    this.#showsProgress = bytes !== null
  }

  /** Says what the wait is for, if it is long. */
  async explaining<Result>(reason: () => string, waiting: Promise<Result>): Promise<Result> {
    const timer = setTimeout(() => this.#showsProgress || this.note(reason()), SILENCE_MS)
    return waiting.finally(() => clearTimeout(timer))
  }

  /** Rejects if the user stops the command first. */
  unlessStopped<Result>(waiting: Promise<Result>): Promise<Result> {
    const stopped = this.stopped.then(() => Promise.reject(new Failure('Stopped.', EXIT.stopped)))
    return Promise.race([waiting, stopped])
  }

  /** All of a file or, for `-`, of standard input. Stops at the limit, since a pipe or a device may never end. */
  async read(path: string, maxBytes: number): Promise<Uint8Array> {
    const name = path === '-' ? 'standard input' : path
    const source = path === '-' ? this.#streams.stdin : createReadStream(path)
    async function readAll(): Promise<Uint8Array> {
      const chunks: Buffer[] = []
      let length = 0
      for await (const chunk of source as AsyncIterable<Buffer>) {
        length += chunk.length
        if (length > maxBytes) throw new Error(`it has more than ${maxBytes} bytes`)
        chunks.push(chunk)
      }
      return new Uint8Array(Buffer.concat(chunks))
    }
    const reading = this.unlessStopped(
      readAll().catch((error: Error) => Promise.reject(new Failure(`Cannot read ${name}: ${error.message}`))),
    )
    if (!('isTTY' in source && source.isTTY)) return this.explaining(() => `Reading ${name}…`, reading)
    this.note('Reading what you type. End it with Ctrl+D on a line of its own.')
    return reading
  }

  /** Resolves when the output has been taken, or has failed. */
  async flushed(): Promise<void> {
    await Promise.race([this.#written, this.stopped.then(() => setImmediate())])
    // A stream reports an error just after the write's callback.
    await setImmediate()
  }
}
