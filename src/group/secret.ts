import { randomBytes } from '@noble/hashes/utils.js'
import { CheckedToken } from './checked-token.ts'
import { GroupError } from './errors.ts'

const SECRET_BYTES = 32

export const secretToken = new CheckedToken('secret', SECRET_BYTES)

/** A new group's secret. Whoever holds it is a member. */
export function createSecret(): string {
  return secretToken.write(randomBytes(SECRET_BYTES))
}

export function readSecret(secret: unknown): Uint8Array {
  const bytes = secretToken.read(secret)
  if (!bytes)
    throw new GroupError('BAD_SECRET', 'The secret must be a whole, unchanged result of createSecret()')
  return bytes
}
