import { createContext, use, type ReactNode } from 'react'
import { createPortal } from 'react-dom'

/** The places outside the board where a game may show things of its own. */
export const Slots = createContext<Readonly<Record<'info' | 'actions', HTMLElement | null>>>({
  info: null,
  actions: null,
})

export function Info({ children }: { readonly children: ReactNode }): ReactNode {
  const { info } = use(Slots)
  return info && createPortal(children, info)
}

export function Actions({ children }: { readonly children: ReactNode }): ReactNode {
  const { actions } = use(Slots)
  return actions && createPortal(children, actions)
}
