// `tandem-kv/pairing`.
import assert from 'node:assert/strict'
import { createSecret } from 'tandem-kv'
import { inviteByCode, inviteByToken, joinByCode, joinByToken } from 'tandem-kv/pairing'
import type { InviterOptions, Paired, PairOptions } from 'tandem-kv/pairing'
import { listen } from './signalling.ts'

const { servers, close } = await listen()
const secret = createSecret()
const inviter: InviterOptions = { servers, deviceName: 'Ann', secret }
const joiner: PairOptions = { servers, deviceName: 'Bo', signal: new AbortController().signal }

async function expectPaired(...sides: Promise<Paired>[]): Promise<void> {
  const expected: Paired[] = [
    { secret, peerName: 'Bo' },
    { secret, peerName: 'Ann' },
  ]
  const results = await Promise.all(sides)
  assert.deepEqual(
    results.map((side) => ({ secret: side.secret, peerName: side.peerName })),
    expected,
  )
}

const byToken = inviteByToken(inviter)
await expectPaired(byToken.paired, joinByToken(byToken.invite, joiner))
await assert.rejects(joinByToken(byToken.invite.slice(0, -4), joiner), { code: 'INVITE_CUT_OFF' })

let onCheck: (check: string) => void = () => {}
const shown = new Promise<string>((resolve) => (onCheck = resolve))
const byCode = inviteByCode({ ...inviter, confirm: async (check: string) => check === (await shown) })
assert.match(byCode.code, /^\d{6}$/)
await expectPaired(byCode.paired, joinByCode(byCode.code, { ...joiner, onCheck }))
await assert.rejects(joinByCode('12345', { ...joiner, onCheck }), { code: 'CODE_MALFORMED' })

const giveUp = new AbortController()
const refused = inviteByCode({ servers, signal: giveUp.signal, confirm: () => false })
await assert.rejects(joinByCode(refused.code, { servers, onCheck }), { code: 'CODE_REFUSED' })
giveUp.abort()
await assert.rejects(refused.paired, { code: 'ABORTED' })

const fresh = inviteByToken({ servers })
const [ours, theirs] = await Promise.all([fresh.paired, joinByToken(fresh.invite, { servers })])
assert.equal(ours.secret, theirs.secret)
assert.notEqual(ours.secret, secret)

await close()
console.log('done')
