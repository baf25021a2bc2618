/** This page's hub. It brings the stores and their cryptography, so the home screen loads it only after showing. */
import { ed25519 } from '@noble/curves/ed25519.js'
import { systemClock } from '../../base/clock.ts'
import { openInternalGroup } from '../../group/open-internal-group.ts'
import { MATCH_STORES } from '../../match/open-match.ts'
import { realPlatform } from '../../net/platform.ts'
import { followConfig } from '../config/use-config.ts'
import { withoutMatchesOf } from '../history/history.ts'
import { historyStore } from '../history/history-store.ts'
import { isJustPaired, withHeadStart } from '../pairing/head-start.ts'
import { records } from '../profile/profile-store.ts'
import { forgetDrafts } from '../session/drafts.ts'
import { Hub } from './hub.ts'
import { ROOM_STORES } from './open-room.ts'
import { eraseFailures } from './use-rooms.ts'

// A page makes one key for each new room. With no table of multiples that takes a fifth of the time.
ed25519.Point.BASE.precompute(1)

const config = followConfig(() => hub.reopenAll())

export const hub = new Hub({
  records,
  clock: systemClock,
  async openGroup(options) {
    const { servers, iceServers, mailbox } = await config()
    const platform = withHeadStart(realPlatform(iceServers, servers))
    // Both phones of a new pair go straight to its table.
    const table = isJustPaired() ? MATCH_STORES : { shared: [], private: [] }
    const preload = { ...table, shared: [...ROOM_STORES, ...table.shared] }
    return openInternalGroup({ ...options, servers, platform, preload, mailbox: mailbox && !options.bare })
  },
  onLeft({ id, stranger }, erased) {
    if (stranger) return
    forgetDrafts(id)
    historyStore.update((history) => withoutMatchesOf(history, id))
    if (!erased) eraseFailures.emit()
  },
})

const followPage = (): void => hub.setVisible(!document.hidden)
document.addEventListener('visibilitychange', followPage)
followPage()
