/** This page's hub. It brings the stores and their cryptography, so the home screen loads it only after showing. */
import { systemClock } from '../../base/clock.ts'
import { openInternalGroup } from '../../group/open-group.ts'
import { realPlatform } from '../../net/platform.ts'
import { followConfig } from '../config/use-config.ts'
import { withoutMatchesOf } from '../history/history.ts'
import { historyStore } from '../history/history-store.ts'
import { withHeadStart } from '../pairing/head-start.ts'
import { records } from '../profile/profile-store.ts'
import { forgetDrafts } from '../session/drafts.ts'
import { Hub } from './hub.ts'
import { eraseFailures } from './use-rooms.ts'

const config = followConfig(() => hub.reopenAll())

export const hub = new Hub({
  records,
  clock: systemClock,
  async openGroup(options) {
    const { servers, iceServers, mailbox } = await config()
    const platform = withHeadStart(realPlatform(iceServers, servers))
    return openInternalGroup({ ...options, servers, platform, mailbox: mailbox && !options.bare })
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
