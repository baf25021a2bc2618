/** Runs in the page. Returns a line for all that sticks out of the screen or its box, or is too small for a finger. */
export function layoutFaults(): string[] {
  const TARGET_PIXELS = 44
  const CONTROLS = 'a[href], button, input, select, textarea, summary'
  /** Gomoku's points take a second tap to confirm, and a link in a message is as high as its line. */
  const EXCUSED = '.gomoku [role="gridcell"] button, .chat-log a, .store-table a'
  const { clientWidth: width, scrollWidth } = document.documentElement
  const faults = scrollWidth > width ? [`The page is ${scrollWidth} px wide`] : []

  function report(element: Element, fault: string): void {
    const words = element.ariaLabel ?? element.textContent.slice(0, 30)
    faults.push(`<${element.localName} class="${element.getAttribute('class') ?? ''}"> "${words}" ${fault}`)
  }

  function clips(element: Element): boolean {
    return ['hidden', 'clip'].includes(getComputedStyle(element).overflowX)
  }

  function isClipped({ parentElement: parent }: Element): boolean {
    return parent !== null && (clips(parent) || isClipped(parent))
  }

  function spillsWords(element: Element, box: DOMRect): boolean {
    return [...element.childNodes].some((node) => {
      if (!(node instanceof Text) || !node.data.trim()) return false
      const range = new Range()
      range.selectNode(node)
      const { left, right } = range.getBoundingClientRect()
      return left < box.left - 1 || right > box.right + 1
    })
  }

  for (const element of document.querySelectorAll('#app *')) {
    if (!(element instanceof HTMLElement) || !element.checkVisibility({ visibilityProperty: true })) continue
    const box = element.getBoundingClientRect()
    if (!isClipped(element)) {
      if (box.left < -1 || box.right > width + 1) report(element, 'leaves the screen')
      // The play screen cannot be scrolled.
      if (element.closest('.play') && (box.top < -1 || box.bottom > innerHeight + 1))
        report(element, 'is out of reach')
      if (!clips(element) && !element.matches('textarea') && spillsWords(element, box))
        report(element, 'spills its words')
    }
    if (element.matches(CONTROLS) && !element.matches(EXCUSED)) {
      const target = (element.closest('label') ?? element).getBoundingClientRect()
      if (Math.min(target.width, target.height) < TARGET_PIXELS - 0.5)
        report(element, `is only ${Math.round(target.width)} x ${Math.round(target.height)} px`)
    }
  }
  return faults
}
