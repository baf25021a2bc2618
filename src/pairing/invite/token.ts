import { randomBytes } from '@noble/hashes/utils.js'
import { derive } from '../../base/keys.ts'
import { GroupError } from '../../group/errors.ts'
import { CheckedToken } from '../../group/secret.ts'

const INVITE_BYTES = 17

const inviteToken = new CheckedToken('invite', INVITE_BYTES)

export const INVITE_LENGTH = inviteToken.length

export function isInvite(text: string): boolean {
  return inviteToken.read(text) !== null
}

/** A single-use secret, to be put in the fragment of a link. */
export function createInvite(): string {
  // Chat apps leave a final dash or underscore out of a link.
  const invite = inviteToken.write(randomBytes(INVITE_BYTES))
  return /[-_]$/.test(invite) ? createInvite() : invite
}

/** The invite that two devices arrive at from a key that they alone share. */
export function deriveInvite(key: Uint8Array): string {
  return inviteToken.write(derive(key, 'invite').subarray(0, INVITE_BYTES))
}

export function readInvite(invite: string): Uint8Array {
  // Chat apps also add query strings and take in the punctuation after a link.
  const token = /^[\w-]*/.exec(invite.trim())?.[0] ?? ''
  const bytes = inviteToken.read(token)
  if (bytes) return bytes
  throw invite.trim().length < inviteToken.length
    ? new GroupError('INVITE_CUT_OFF', 'The invite is cut off: its end is missing')
    : new GroupError('INVITE_GARBLED', 'The invite is garbled: some of its characters have changed')
}

/** Throws `INVITE_CUT_OFF` or `INVITE_GARBLED` if the invite was damaged on its way. */
export function checkInvite(invite: string): void {
  readInvite(invite)
}
