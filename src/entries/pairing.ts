export { inviteByCode, inviteByToken, joinByCode, joinByToken } from '../pairing/pair-devices.ts'
export type { InviterOptions, Paired, PairOptions } from '../pairing/pair-devices.ts'
