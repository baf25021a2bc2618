import { BusinessError } from 'tandem-kv/harmony'

export function element(id: string): HTMLElement {
  const found = document.getElementById(id)
  if (!found) throw new Error(`The page has no element ${id}`)
  return found
}

export function create(tag: string, text: string, className = ''): HTMLElement {
  return Object.assign(document.createElement(tag), { textContent: text, className })
}

export function showPage(shown: 'devices-page' | 'game-page'): void {
  for (const id of ['devices-page', 'game-page']) element(id).hidden = id !== shown
  showToast('')
}

export function showToast(text: string): void {
  element('toast').textContent = text
}

export function showError(error: unknown): void {
  const code = error instanceof BusinessError ? ` (code ${error.code})` : ''
  showToast((error instanceof Error ? error.message : String(error)) + code)
}
