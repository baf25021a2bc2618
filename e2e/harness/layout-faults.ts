/**
 * Runs in the page, so it may use nothing outside itself. Returns a line for all that sticks out of the screen or
 * its box, is cut off or covered, or is too small for a finger or an eye.
 */
export function layoutFaults(): string[] {
  const TARGET_PIXELS = 44
  const TEXT_PIXELS = 8
  const CONTROLS = 'a[href], button, input, select, textarea, summary'
  /** Gomoku's points take a second tap to confirm, and a link in a message or a note is as high as its line. */
  const EXCUSED = '.gomoku [role="gridcell"] button, .chat-log a, .note a'
  /** The user opens these over the page, and closes them. */
  const OPENED = 'dialog, .reaction-picker'
  /** These may lie over a board and the scores, but over no other control. */
  const NOTICES = '.overlay, .countdown, .toast, .waiting-notice'
  const { clientWidth: width, scrollWidth } = document.documentElement
  const faults = scrollWidth > width ? [`The page is ${scrollWidth} px wide`] : []
  const modal = document.querySelector('dialog:modal')

  function nameOf(element: Element): string {
    const words = element.ariaLabel ?? element.textContent.slice(0, 30)
    return `<${element.localName} class="${element.getAttribute('class') ?? ''}"> "${words}"`
  }

  function report(element: Element, fault: string): void {
    faults.push(`${nameOf(element)} ${fault}`)
  }

  function clips(element: Element): boolean {
    const { overflowX, clipPath } = getComputedStyle(element)
    return overflowX === 'hidden' || clipPath !== 'none'
  }

  function clipperOf(element: Element | null): Element | null {
    return element && (clips(element) ? element : clipperOf(element.parentElement))
  }

  /** The boxes of the element's own lines of text. */
  function linesOf(element: Element): DOMRect[] {
    return [...element.childNodes].flatMap((node) => {
      if (!(node instanceof Text) || !node.data.trim()) return []
      const range = new Range()
      range.selectNode(node)
      return [...range.getClientRects()].filter((line) => line.width > 0)
    })
  }

  /** A line's box is taller than its letters, so a quarter of it may stand out above and below. */
  function sticksOut(line: DOMRect, box: DOMRect): boolean {
    const slack = line.height / 4
    const sideways = line.left < box.left - 1 || line.right > box.right + 1
    return sideways || line.top + slack < box.top || line.bottom - slack > box.bottom
  }

  function hidesItsChoice(select: HTMLSelectElement): boolean {
    const { font, paddingLeft, paddingRight } = getComputedStyle(select)
    const context = new OffscreenCanvas(1, 1).getContext('2d')!
    context.font = font
    const room = select.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight)
    return context.measureText(select.selectedOptions[0]?.text ?? '').width > room + 1
  }

  /** What lies over the middle of `box`, or over the middle of one of its edges. */
  function coverOf(element: Element, box: DOMRect, allowed: string): Element | undefined {
    const { left, right, top, bottom } = box
    const [x, y, inset] = [(left + right) / 2, (top + bottom) / 2, Math.min(3, box.width / 2)]
    const spots = [
      [x, y],
      [left + inset, y],
      [right - inset, y],
      [x, top + 4],
      [x, bottom - 4],
    ] as const
    const whole = element.closest('label, .puzzle-grid') ?? element
    return spots
      .flatMap((spot) => document.elementFromPoint(spot[0], spot[1]) ?? [])
      .find((hit) => {
        if (whole.contains(hit) || hit.contains(element)) return false
        return hit.closest(allowed)?.contains(element) ?? true
      })
  }

  /** A control is covered if no scrolling brings it clear. */
  function controlCover(control: Element): Element | undefined {
    const allowed = control.closest('.board') ? `${OPENED}, ${NOTICES}` : OPENED
    const look = (): Element | undefined => coverOf(control, control.getClientRects()[0]!, allowed)
    if (control.closest('.play')) return look()
    let cover: Element | undefined
    for (const block of ['center', 'start', 'end'] as const) {
      control.scrollIntoView({ block })
      cover = look()
      if (!cover) break
    }
    return cover
  }

  function checkWords(element: Element, box: DOMRect): void {
    const lines = linesOf(element)
    if (lines.length === 0 || element.closest('.spoken, textarea')) return
    if (parseFloat(getComputedStyle(element).fontSize) < TEXT_PIXELS) report(element, 'is too small to read')
    const clipper = clipperOf(element)?.getBoundingClientRect()
    if (clipper && lines.some((line) => sticksOut(line, clipper))) report(element, 'is cut off')
    else if (lines.some((line) => sticksOut(line, box))) report(element, 'spills its words')
    if (modal || !element.closest('.play') || getComputedStyle(element).pointerEvents === 'none') return
    const [cover] = lines.flatMap((line) => coverOf(element, line, `${OPENED}, ${NOTICES}`) ?? [])
    if (cover) report(element, `has its words under ${nameOf(cover)}`)
  }

  function checkControl(control: Element): void {
    const target = (control.closest('label') ?? control).getBoundingClientRect()
    if (!control.matches(EXCUSED) && Math.min(target.width, target.height) < TARGET_PIXELS - 0.5)
      report(control, `is only ${Math.round(target.width)} x ${Math.round(target.height)} px`)
    if (control instanceof HTMLSelectElement && hidesItsChoice(control)) report(control, 'is cut off')
    const cover = (!modal || modal.contains(control)) && controlCover(control)
    if (cover) report(control, `is covered by ${nameOf(cover)}`)
  }

  const shown = [...document.querySelectorAll('#app *')].filter((element) =>
    element.checkVisibility({ visibilityProperty: true }),
  )
  const scrolled = [document.documentElement, ...shown].map(
    (element) => [element, element.scrollTop] as const,
  )
  // The line about storage lets taps through, but hides what is under it all the same.
  const solid = new CSSStyleSheet()
  solid.replaceSync('.not-saving { pointer-events: auto !important }')
  document.adoptedStyleSheets.push(solid)

  for (const element of shown) {
    const box = element.getBoundingClientRect()
    checkWords(element, box)
    if (!(element instanceof HTMLElement)) continue
    if (!clipperOf(element.parentElement)) {
      if (box.left < -1 || box.right > width + 1) report(element, 'leaves the screen')
      // The play screen cannot be scrolled.
      if (element.closest('.play') && (box.top < -1 || box.bottom > innerHeight + 1))
        report(element, 'is out of reach')
    }
    if (element.matches(CONTROLS)) checkControl(element)
  }

  document.adoptedStyleSheets.pop()
  for (const [element, top] of scrolled) if (element.scrollTop !== top) element.scrollTop = top
  return faults
}
