import { Connection } from './connection.ts'
import { Channel } from './link/channel.ts'
import { SealedLink } from './link/sealed-link.ts'
import { OnDemand } from './on-demand.ts'
import { Dialler } from './webrtc/dialler.ts'

/** What a mesh needs only once it has a link. */
export const LINK_CODE = { Channel, Connection, Dialler, SealedLink }

export type LinkCode = typeof LINK_CODE

export const LOADED_LINK_CODE = /* @__PURE__ */ OnDemand.of(LINK_CODE)
