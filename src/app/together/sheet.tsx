import type { KeyboardEvent, ReactNode } from 'react'
import { Icon } from '../ui/icons.tsx'
import { words } from './words.ts'
import './sheet.css'

const TABS = ['chat', 'data', 'backup'] as const
export type Tab = (typeof TABS)[number]

interface SheetProps {
  readonly tab: Tab
  /** Null closes the sheet. */
  readonly onTab: (tab: Tab | null) => void
  readonly children: ReactNode
}

function show(dialog: HTMLDialogElement | null): void {
  if (dialog && !dialog.open) dialog.show()
}

/** In an input method, Escape drops only the word being composed. */
function closeOnEscape({ key, nativeEvent, currentTarget }: KeyboardEvent<HTMLDialogElement>): void {
  if (key === 'Escape' && !nativeEvent.isComposing) currentTarget.close()
}

/** Not modal, so the match beside it goes on and can still be steered. */
export function Sheet({ tab, onTab, children }: SheetProps): ReactNode {
  return (
    <dialog
      ref={show}
      className="sheet"
      aria-label={words.sheet.tabs[tab]}
      onClose={() => onTab(null)}
      onKeyDown={closeOnEscape}
    >
      <header className="sheet-bar">
        {TABS.map((each) => (
          <button key={each} type="button" aria-pressed={each === tab} onClick={() => onTab(each)}>
            {words.sheet.tabs[each]}
          </button>
        ))}
        <button
          type="button"
          className="icon-button"
          aria-label={words.sheet.close}
          onClick={() => onTab(null)}
        >
          <Icon name="close" />
        </button>
      </header>
      {children}
    </dialog>
  )
}

interface SheetButtonProps {
  readonly unread: boolean
  readonly onTab: (tab: Tab) => void
}

/** For the pairing screen, which has room for words. */
export function SheetButtons({ unread, onTab }: SheetButtonProps): ReactNode {
  return (['chat', 'data'] as const).map((tab) => (
    <button key={tab} type="button" className="button sheet-button" onClick={() => onTab(tab)}>
      {words.sheet.tabs[tab]}
      {tab === 'chat' && unread && <Unread />}
    </button>
  ))
}

export function SheetIconButton({ unread, onTab }: SheetButtonProps): ReactNode {
  return (
    <span className="sheet-button">
      <button
        type="button"
        className="icon-button"
        aria-label={words.sheet.open}
        onClick={() => onTab('chat')}
      >
        <Icon name="chat" />
      </button>
      {unread && <Unread />}
    </span>
  )
}

function Unread(): ReactNode {
  return <output className="unread" aria-label={words.sheet.unread} />
}
