import type { Page } from '@playwright/test'
import { keysIn, openWithModule } from '../harness/bundle.ts'
import { expect, test } from '../harness/test.ts'

declare const underTest: typeof import('../pages/offline-pairing.ts')

const openConnections = (page: Page): Promise<number> => page.evaluate(() => underTest.openConnections())

test('with no server, the library pairs by two codes, adds a third device and leaves no connection open', async ({
  server,
  newPage,
}) => {
  const pages = [await newPage(), await newPage(), await newPage()]
  const [ann, bo, cy] = pages
  const warnings = []
  for (const page of pages) {
    await openWithModule(page, server.origin, 'e2e/pages/offline-pairing.ts')
    page.on('console', (message) => message.type() === 'warning' && warnings.push(message.text()))
  }
  await server.stop()

  await test.step('an abort at each step closes the connection', async () => {
    const outcomes = await ann.evaluate(async () => {
      const { inviteOffline, joinOffline, outcomeOf } = underTest
      const [early, inviting, joining] = [0, 1, 2].map(() => new AbortController())
      const inviter = await inviteOffline({ signal: inviting.signal })
      const gathering = [inviteOffline(early), joinOffline(inviter.offer, early)]
      early.abort()
      const ended = await Promise.all(gathering.map((call) => outcomeOf(() => call)))
      // Nobody awaits this one's `paired`, and the fixture fails on a rejection that is not handled.
      const { reply } = await joinOffline(inviter.offer, { signal: joining.signal })
      joining.abort()
      inviter.takeReply(reply)
      inviting.abort()
      return [
        ...ended,
        await outcomeOf(() => inviter.paired),
        await outcomeOf(() => inviter.takeReply(reply)),
      ]
    })
    expect(outcomes).toEqual(['ABORTED', 'ABORTED', 'ABORTED', 'ABORTED'])
    expect(await openConnections(ann)).toBe(0)
  })

  await test.step('wrong texts and wrong groups are refused, and spoil nothing', async () => {
    const inviter = await ann.evaluateHandle(() => underTest.inviteOffline({ deviceName: 'Ann' }))
    const offer = await inviter.evaluate((own) => own.offer)
    const joiner = await bo.evaluateHandle(
      (text) => underTest.joinOffline(text, { deviceName: 'Bo' }),
      `Scan ${offer}!`,
    )
    const reply = await joiner.evaluate((own) => own.reply)
    const texts = ['hello', offer, reply.slice(0, -3), `Here: ${reply}\n`, reply]
    expect(
      await inviter.evaluate(
        ({ takeReply }, all) => Promise.all(all.map((text) => underTest.outcomeOf(() => takeReply(text)))),
        texts,
      ),
    ).toEqual(['CODE_FOREIGN', 'CODE_IS_OFFER', 'CODE_CUT_OFF', 'done', 'done'])

    for (const [side, peerName] of [
      [inviter, 'Bo'],
      [joiner, 'Ann'],
    ]) {
      const outcomes = await side.evaluate(async (own) => {
        const { createSecret, open, openGroup, outcomeOf } = underTest
        const paired = await own.paired
        await open({ ...paired })
        await underTest.store.put(`for ${paired.peerName}`, true)
        const groups = [paired, await openGroup({ secret: createSecret() }), underTest.group, underTest.group]
        return [
          paired.peerName,
          ...(await Promise.all(groups.map((group) => outcomeOf(() => paired.connect(group))))),
        ]
      })
      expect(outcomes).toEqual([peerName, 'BAD_OPTION', 'BAD_SECRET', 'done', 'NO_LINK'])
    }
    for (const page of [ann, bo]) await expect.poll(() => keysIn(page)).toEqual(['for Ann', 'for Bo'])
    expect(await ann.evaluate(() => underTest.group.peers())).toMatchObject([{ path: 'direct' }])
  })

  await test.step('a third device joins the open group, and an abort after pairing does nothing', async () => {
    const inviter = await bo.evaluateHandle(async () => {
      const ending = new AbortController()
      return {
        ending,
        ...(await underTest.inviteOffline({ secret: underTest.group.secret(), signal: ending.signal })),
      }
    })
    const offer = await inviter.evaluate((own) => own.offer)
    const joiner = await cy.evaluateHandle((text) => underTest.joinOffline(text), offer)
    await inviter.evaluate(
      async ({ takeReply, paired, ending }, reply) => {
        takeReply(reply)
        const { connect } = await paired
        ending.abort()
        connect(underTest.group)
      },
      await joiner.evaluate((own) => own.reply),
    )
    await joiner.evaluate(async ({ paired }) => {
      const { secret, connect } = await paired
      await underTest.open({ secret })
      connect(underTest.group)
      await underTest.store.put('from Cy', true)
    })
    for (const page of pages) await expect.poll(() => keysIn(page)).toEqual(['for Ann', 'for Bo', 'from Cy'])
  })

  expect(await Promise.all(pages.map(openConnections))).toEqual([1, 2, 1])
  await bo.evaluate(() => underTest.group.close())
  await expect.poll(() => Promise.all(pages.map(openConnections))).toEqual([0, 0, 0])
  expect(warnings).toEqual([])
})
