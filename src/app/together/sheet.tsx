import type { KeyboardEvent, ReactNode } from 'react'
import { Icon } from '../ui/icons.tsx'
import { words } from './words.ts'
import './sheet.css'

const TABS = ['chat', 'notes', 'people'] as const
/** These are reached from the people's page. */
const MORE_TABS = ['backup', 'inspector'] as const
export type Tab = (typeof TABS | typeof MORE_TABS)[number]

const ICONS = { chat: 'chat', notes: 'note', people: 'people' } as const

interface SheetProps {
  readonly tab: Tab
  readonly unread: boolean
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
export function Sheet({ tab, unread, onTab, children }: SheetProps): ReactNode {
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
          <button
            key={each}
            type="button"
            className="sheet-button"
            data-testid={`open-${each}`}
            aria-pressed={each === tab}
            onClick={() => onTab(each)}
          >
            {words.sheet.tabs[each]}
            {each === 'chat' && tab !== 'chat' && unread && <Unread />}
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

export function MoreTabs({ onTab }: { readonly onTab: (tab: Tab) => void }): ReactNode {
  return (
    <div className="button-row">
      {MORE_TABS.map((tab) => (
        <button key={tab} type="button" className="button" onClick={() => onTab(tab)}>
          {words.sheet.tabs[tab]}
        </button>
      ))}
    </div>
  )
}

interface SheetButtonsProps {
  /** The lobby has room for words. */
  readonly place: 'lobby' | 'match'
  readonly tab: Tab | null
  readonly unread: boolean
  readonly onTab: (tab: Tab) => void
}

/** While the sheet is open it may cover these, so its own tabs take their test ids. */
export function SheetButtons({ place, tab, unread, onTab }: SheetButtonsProps): ReactNode {
  return TABS.filter((each) => place === 'lobby' || each !== 'people').map((each) => {
    const hasWords = place === 'lobby' && each !== 'people'
    return (
      <button
        key={each}
        type="button"
        className={`${hasWords ? 'button' : 'icon-button'} sheet-button`}
        data-testid={tab ? undefined : `open-${each}`}
        onClick={() => onTab(each)}
      >
        {!hasWords && <Icon name={ICONS[each]} />}
        <span className={hasWords ? undefined : 'spoken'}>{words.sheet.tabs[each]}</span>
        {each === 'chat' && !tab && unread && <Unread />}
      </button>
    )
  })
}

function Unread(): ReactNode {
  return <output className="unread" aria-label={words.sheet.unread} />
}
