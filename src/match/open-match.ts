import type { StoreNames } from '../group/internal.ts'
import { ATTACHMENT_STORE_NAME } from './records/attachments.ts'
import { STORE_NAME } from './records/match-store.ts'
import { Seating } from './seating.ts'
import { Table, type MatchSettings } from './table.ts'
import { isSeated, type MatchControls } from './view.ts'

/** Private, because several players may go on against bots while they are apart. */
const STAND_IN_STORE_NAME = 'stand_in'

/** All that a table among people opens. */
export const MATCH_STORES: StoreNames = {
  shared: [STORE_NAME, ATTACHMENT_STORE_NAME],
  private: [STORE_NAME, STAND_IN_STORE_NAME],
}

/** Resolves once a stored match, if there is one, can be shown. */
export async function openMatch(settings: MatchSettings): Promise<MatchControls> {
  const { group, company } = settings
  const [{ replica: shared }, secrets, { replica: attachments }, own] = await Promise.all([
    group.openShared(STORE_NAME),
    group.openPrivateStore(STORE_NAME),
    group.openShared(ATTACHMENT_STORE_NAME),
    company && group.openPrivateStore(STAND_IN_STORE_NAME),
  ])
  const main = new Table(settings, { shared, secrets, attachments })
  const standIn = own && new Table({ ...settings, company: null }, { shared: own, secrets: own, attachments })
  const tables = standIn ? [main, standIn] : [main]
  await Promise.all(tables.map((table) => table.loading))

  const seating = new Seating(group, shared)
  group.showSign(STORE_NAME, true)

  // A person comes before the bot, whose match waits behind theirs.
  const active = (): Table => (standIn && isSeated(standIn.view()) && !isSeated(main.view()) ? standIn : main)
  let shown = false
  let showing: Table | null = null
  const follow = (): void => {
    if (standIn?.view()?.board.outcome && isSeated(standIn.view()) && isSeated(main.view())) standIn.leave()
    const wanted = shown ? active() : null
    if (wanted === showing) return
    showing = wanted
    group.setUrgent(showing === main)
    for (const table of tables) table.setShown(table === showing)
  }
  for (const table of tables) table.subscribe(follow)

  return {
    view: () => active().view(),
    fault: () => main.fault() ?? (isSeated(main.view()) ? null : (standIn?.fault() ?? null)),
    occupancy: main.occupancy,
    standings: main.standings,
    seating,
    subscribe(listener) {
      const subscriptions = tables.map((table) => table.subscribe(listener))
      return () => subscriptions.forEach((unsubscribe) => unsubscribe())
    },
    startHere: main.starter.here,
    takeSeat: main.starter.withRival,
    startSeated: (choice) => main.starter.among(choice, seating.offers()),
    takeOver: main.takeOver,
    send: (seat, input) => active().send(seat, input),
    pause: () => active().pause(),
    resume: () => active().resume(),
    rematch: () => active().rematch(),
    declineRematch: () => active().declineRematch(),
    leave: () => active().leave(),
    finishAgainstBot() {
      if (standIn) main.handOver(standIn)
    },
    setShown(next) {
      shown = next
      follow()
    },
    async close() {
      group.setUrgent(false)
      group.showSign(STORE_NAME, false)
      seating.close()
      for (const table of tables) table.close()
      await Promise.allSettled([shared, secrets, attachments, own].map(async (replica) => replica?.saved()))
    },
  }
}
