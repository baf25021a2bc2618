/** What a group needs only to talk to another device or tab. `openGroup` loads it on demand. */
import { LINK_CODE } from '../net/link-code.ts'
import { syncWith } from '../sync/peer-sync.ts'
import { ABSENT, SyncWire } from '../sync/wire.ts'
import { newsOf, serveNotice } from './members/notice-board.ts'
import { DeviceKeys, readNotice } from './members/notice.ts'

export const PEER_CODE = {
  ...LINK_CODE,
  syncWith,
  ABSENT,
  SyncWire,
  DeviceKeys,
  newsOf,
  readNotice,
  serveNotice,
}

export type PeerCode = typeof PEER_CODE
