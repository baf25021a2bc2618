import type { IncomingMessage, OutgoingHttpHeaders, ServerResponse } from 'node:http'
import { MAX_PART_BYTES, REFUSALS } from '../../net/mailbox/protocol.ts'
import { ANY_ORIGIN, sendPreflight } from '../cors.ts'
import { IDLE_MS, OPEN_REQUEST_BYTES, REQUEST_MS } from './limits.ts'
import type { Mailbox } from './mailbox.ts'
import { bodyBound, boxOf, readBody, Refused, routeOf } from './request.ts'

/** Closing on a client that is still sending resets the connection, and it may then never see its refusal. */
const LINGER_MS = 2000

const HEADERS = { ...ANY_ORIGIN, 'Cache-Control': 'no-store', 'X-Content-Type-Options': 'nosniff' }

/** Answers a request under `/mailbox`. */
export function serveMailbox(
  mailbox: Mailbox,
  address: string,
  request: IncomingMessage,
  response: ServerResponse,
): void {
  if (request.method === 'OPTIONS') sendPreflight(response, 'GET, POST, PUT')
  else new Exchange(mailbox, address, request, response).run().catch(() => response.destroy())
}

/** One request and its answer, with the memory and the time that they may take. */
class Exchange {
  readonly #mailbox: Mailbox
  readonly #address: string
  readonly #request: IncomingMessage
  readonly #response: ServerResponse
  #heldBytes = 0

  constructor(mailbox: Mailbox, address: string, request: IncomingMessage, response: ServerResponse) {
    this.#mailbox = mailbox
    this.#address = address
    this.#request = request
    this.#response = response
  }

  async run(): Promise<void> {
    const { socket } = this.#request
    this.#response.setTimeout(IDLE_MS, () => socket.destroy())
    let deadline: NodeJS.Timeout | undefined
    const ended = new Promise((resolve) => {
      this.#response.on('close', resolve)
      // It resolves too, because a pipelined answer that never got its turn does not hear that its socket closed.
      deadline = setTimeout(() => resolve(socket.destroy()), REQUEST_MS).unref()
    })
    try {
      await this.#answer().catch((error: unknown) => this.#refuse(error))
      await ended
    } finally {
      clearTimeout(deadline)
      this.#hold(-this.#heldBytes)
    }
  }

  async #answer(): Promise<void> {
    const [mailbox, address, request] = [this.#mailbox, this.#address, this.#request]
    mailbox.metrics.requests++
    if (!mailbox.admission.mayRequest(address, mailbox.now())) {
      throw new Refused('rate', 'Too many requests. Try again in a moment.')
    }
    const box = boxOf(request)
    const route = routeOf(request)
    const bound = bodyBound(request, route)
    const expected = route.route === 'GET blobs' ? Math.min(route.length, MAX_PART_BYTES) : 0
    this.#hold(OPEN_REQUEST_BYTES + bound + expected)
    const body = await readBody(request, bound)
    mailbox.metrics.receivedBytes += body.length
    mailbox.admission.countTraffic(address, body.length, mailbox.now())

    const answer = await mailbox.answer({ address, box, route, body })
    const sent = this.#send(200, answer)
    this.#hold(sent - expected)
    mailbox.metrics.sentBytes += sent
    mailbox.admission.countTraffic(address, sent, mailbox.now())
  }

  #refuse(error: unknown): void {
    if (!(error instanceof Refused)) throw error
    const { reason, message } = error
    this.#mailbox.metrics.countRefusal(reason)
    const headers = reason === 'unauthorized' ? { 'WWW-Authenticate': 'Bearer' } : {}
    this.#send(REFUSALS[reason], { error: reason, message }, headers)

    const request = this.#request
    if (request.complete) return
    const { socket } = request.resume()
    setTimeout(() => request.complete || socket.destroy(), LINGER_MS).unref()
  }

  #send(status: number, answer: object, headers: OutgoingHttpHeaders = {}): number {
    const isBytes = Buffer.isBuffer(answer)
    const body = isBytes ? answer : Buffer.from(JSON.stringify(answer))
    this.#response.writeHead(status, {
      ...HEADERS,
      ...headers,
      'Content-Type': isBytes ? 'application/octet-stream' : 'application/json',
      'Content-Length': body.length,
    })
    this.#response.end(body)
    return body.length
  }

  #hold(bytes: number): void {
    this.#heldBytes += bytes
    this.#mailbox.admission.hold(this.#address, bytes, this.#mailbox.now())
  }
}
