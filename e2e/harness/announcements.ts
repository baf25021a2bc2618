import type { Device } from './device.ts'

declare global {
  function reportAnnouncement(words: string): Promise<void>
}

/**
 * Returns a list that gains what a screen reader is sure to say: text that appears in a live region which was in the
 * page already. Call it before the page opens.
 */
export async function recordAnnouncements({ page }: Device): Promise<string[]> {
  const said: string[] = []
  await page.exposeFunction('reportAnnouncement', (words: string) => said.push(words))
  await page.addInitScript(() => {
    const LIVE = '[aria-live], output, [role="status"]'
    let regions: Element[] = []
    new MutationObserver((changes) => {
      for (const { target, addedNodes, type } of changes) {
        const parent = target instanceof Element ? target : target.parentElement
        if (!regions.some((region) => region.contains(target)) || parent?.closest('[aria-hidden]')) continue
        for (const node of type === 'characterData' ? [target] : addedNodes) {
          const hidden = node instanceof Element && node.ariaHidden
          if (node.textContent && !hidden) void reportAnnouncement(node.textContent)
        }
      }
      regions = [...document.querySelectorAll(LIVE)]
    }).observe(document, { subtree: true, childList: true, characterData: true })
  })
  return said
}
