import * as decoding from 'lib0/decoding'
import * as encoding from 'lib0/encoding'
import { derive } from '../../base/keys.ts'
import { GroupError } from '../../group/errors.ts'
import { CheckedToken } from '../../group/secret.ts'
import {
  ADDRESS_KINDS,
  FINGERPRINT_BYTES,
  MAX_ADDRESSES,
  type Address,
  type CompactSdp,
} from '../../net/webrtc/compact-sdp.ts'
import { checkInvite, readInvite } from '../invite/token.ts'

const VERSION = 1
/** Kind, version, number of bytes, and the bytes with their checksum. Text after them does no harm. */
const CODE = /tandem-(offer|reply)-(\d+)-(?:(\d{1,3})-([\w-]*))?/
/** The grammar of RFC 8839. Nothing else may reach a session description. */
const UFRAG = /^[a-z\d+/]{4,256}$/i
const PASSWORD = /^[a-z\d+/]{22,256}$/i

const MESSAGES = {
  CODE_FOREIGN: 'The text holds no code for pairing without a server',
  CODE_VERSION: 'The code was made by another version of Tandem',
  CODE_CUT_OFF: 'The code is cut off: its end is missing',
  CODE_GARBLED: 'The code is garbled: some of its characters have changed',
  CODE_IS_OFFER: 'The code is an offer, but a reply is needed',
  CODE_IS_REPLY: 'The code is a reply, but an offer is needed',
  CODE_STALE: 'The code replies to another offer',
}

export class OfflineCodeError extends GroupError {
  declare readonly code: keyof typeof MESSAGES

  constructor(code: keyof typeof MESSAGES, options?: ErrorOptions) {
    super(code, MESSAGES[code], options)
  }
}

type Kind = 'offer' | 'reply'

export interface OfflineOffer {
  readonly description: CompactSdp
  readonly invite: string
}

/** Finds a damaged code too, so that whatever reads it gets to say what is wrong with it. */
export function findOfflineCode(text: string): { kind: Kind; value: string } | null {
  const code = findCode(text)
  return code && { kind: code[1] === 'offer' ? 'offer' : 'reply', value: code[0] }
}

export function writeOffer({ description, invite }: OfflineOffer): string {
  return write('offer', description, (body) => encoding.writeVarString(body, invite))
}

export function readOffer(text: string): OfflineOffer {
  return read('offer', text, (description, body) => {
    const invite = decoding.readVarString(body)
    checkInvite(invite)
    return { description, invite }
  })
}

/** A reply names the invite of its offer without giving it away. */
export function writeReply(description: CompactSdp, invite: string): string {
  return write('reply', description, (body) => encoding.writeUint32(body, tagOf(invite)))
}

export function readReply(text: string, invite: string): CompactSdp {
  const reply = read('reply', text, (description, body) => ({ description, tag: decoding.readUint32(body) }))
  if (reply.tag !== tagOf(invite)) throw new OfflineCodeError('CODE_STALE')
  return reply.description
}

function tagOf(invite: string): number {
  return decoding.readUint32(decoding.createDecoder(derive(readInvite(invite), 'offline reply')))
}

/** Mail and chat apps break long lines. */
function findCode(text: string): RegExpExecArray | null {
  return CODE.exec(text.replace(/\s/g, ''))
}

function write(kind: Kind, description: CompactSdp, writeRest: (body: encoding.Encoder) => void): string {
  const body = encoding.createEncoder()
  encoding.writeVarString(body, description.ufrag)
  encoding.writeVarString(body, description.password)
  encoding.writeUint8Array(body, description.fingerprint)
  encoding.writeUint8(body, description.addresses.length)
  for (const address of description.addresses) {
    encoding.writeUint8(body, ADDRESS_KINDS.indexOf(address.kind))
    encoding.writeUint8Array(body, address.bytes)
    encoding.writeUint16(body, address.port)
  }
  writeRest(body)
  const bytes = encoding.toUint8Array(body)
  return `tandem-${kind}-${VERSION}-${bytes.length}-${new CheckedToken(kind, bytes.length).write(bytes)}`
}

function read<T>(
  kind: Kind,
  text: string,
  readRest: (description: CompactSdp, body: decoding.Decoder) => T,
): T {
  const [, found, version, size = '0', rest = ''] = findCode(text) ?? []
  if (!found) throw new OfflineCodeError('CODE_FOREIGN')
  if (found !== kind) throw new OfflineCodeError(found === 'offer' ? 'CODE_IS_OFFER' : 'CODE_IS_REPLY')
  if (Number(version) !== VERSION) throw new OfflineCodeError('CODE_VERSION')
  const token = new CheckedToken(kind, Number(size))
  if (rest.length < token.length) throw new OfflineCodeError('CODE_CUT_OFF')
  const bytes = token.read(rest.slice(0, token.length))
  if (!bytes) throw new OfflineCodeError('CODE_GARBLED')
  try {
    const body = decoding.createDecoder(bytes)
    const result = readRest(readDescription(body), body)
    if (body.pos !== bytes.length) throw new RangeError('The fields do not fill the code exactly')
    return result
  } catch (cause) {
    throw new OfflineCodeError('CODE_GARBLED', { cause })
  }
}

function readDescription(body: decoding.Decoder): CompactSdp {
  const ufrag = decoding.readVarString(body)
  const password = decoding.readVarString(body)
  if (!UFRAG.test(ufrag) || !PASSWORD.test(password))
    throw new RangeError('The ICE credentials are malformed')
  const fingerprint = decoding.readUint8Array(body, FINGERPRINT_BYTES)
  const length = decoding.readUint8(body)
  if (length > MAX_ADDRESSES) throw new RangeError('There are too many addresses')
  return { ufrag, password, fingerprint, addresses: Array.from({ length }, () => readAddress(body)) }
}

function readAddress(body: decoding.Decoder): Address {
  const kind = ADDRESS_KINDS[decoding.readUint8(body)]
  if (!kind) throw new RangeError('An address is of an unknown kind')
  const bytes = decoding.readUint8Array(body, kind === 'ipv4' ? 4 : 16)
  return { kind, bytes, port: decoding.readUint16(body) }
}
