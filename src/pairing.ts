export { inviteByCode, inviteByToken, joinByCode, joinByToken } from './group/pair-devices.ts'
export type { InviterOptions, Paired, PairOptions } from './group/pair-devices.ts'
