import { ATTACHMENT_STORE_NAME, STORE_NAME } from './records/match-store.ts'
import { Table, type MatchSettings } from './table.ts'
import type { MatchControls } from './view.ts'

/** Private, because both players may go on against a bot while they are apart. */
const STAND_IN_STORE_NAME = 'stand_in'

/** Resolves once a stored match, if there is one, can be shown. */
export async function openMatch(settings: MatchSettings): Promise<MatchControls> {
  const { group, partnerId } = settings
  const [shared, secrets, attachments, own] = await Promise.all([
    group.openStore(STORE_NAME),
    group.openPrivateStore(STORE_NAME),
    group.openStore(ATTACHMENT_STORE_NAME),
    partnerId === null ? null : group.openPrivateStore(STAND_IN_STORE_NAME),
  ])
  const main = new Table(settings, { shared, secrets, attachments })
  const standIn =
    own && new Table({ ...settings, partnerId: null }, { shared: own, secrets: own, attachments })
  const tables = standIn ? [main, standIn] : [main]
  await Promise.all(tables.map((table) => table.loading))

  group.showSign(STORE_NAME, true)

  const active = (): Table => {
    const view = standIn?.view()
    return standIn && view && !view.left[view.seat] ? standIn : main
  }
  let shown = false
  let showing: Table | null = null
  const follow = (): void => {
    const wanted = shown ? active() : null
    if (wanted === showing) return
    showing = wanted
    group.setUrgent(showing === main)
    for (const table of tables) table.setShown(table === showing)
  }
  standIn?.subscribe(follow)

  return {
    view: () => active().view(),
    fault: main.fault,
    subscribe(listener) {
      const subscriptions = tables.map((table) => table.subscribe(listener))
      return () => subscriptions.forEach((unsubscribe) => unsubscribe())
    },
    startHere: main.startHere,
    takeSeat: main.takeSeat,
    send: (seat, input) => active().send(seat, input),
    pause: () => active().pause(),
    resume: () => active().resume(),
    rematch: () => active().rematch(),
    leave: () => active().leave(),
    finishAgainstBot() {
      if (standIn) main.handOver(standIn)
    },
    setShown(next) {
      shown = next
      follow()
    },
    close() {
      group.setUrgent(false)
      group.showSign(STORE_NAME, false)
      for (const table of tables) table.close()
    },
  }
}
