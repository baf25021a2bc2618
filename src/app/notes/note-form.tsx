import { useState, type ReactNode } from 'react'
import { TextField } from '../ui/fields.tsx'
import { Icon } from '../ui/icons.tsx'
import { excessOf, isBlank, linesOf, withItems, type DraftItem, type NoteDraft } from './draft.ts'
import { MAX_LINE_LENGTH, MAX_TEXT_LENGTH } from './note.ts'
import { words } from './words.ts'

interface NoteFormProps {
  readonly draft: NoteDraft
  readonly onChange: (draft: NoteDraft) => void
  readonly onSave: (draft: NoteDraft) => void
  readonly onCancel: () => void
}

export function NoteForm({ draft, onChange, onSave, onCancel }: NoteFormProps): ReactNode {
  const [addedId, setAddedId] = useState<string>()
  const over = excessOf(draft)
  const items = draft.items.filter(({ isRemoved }) => !isRemoved)

  function withItem({ id }: DraftItem, changes: Partial<DraftItem>): NoteDraft {
    return { ...draft, items: draft.items.map((item) => (item.id === id ? { ...item, ...changes } : item)) }
  }

  function addItems(to: NoteDraft, texts: readonly string[]): void {
    const longer = withItems(to, texts)
    setAddedId(longer.items.at(-1)?.id)
    onChange(longer)
  }

  /** A list that is pasted becomes an item for each line. */
  function type(item: DraftItem, text: string): void {
    const [first = '', ...more] = linesOf(text)
    if (more.length > 0) addItems(withItem(item, { text: first }), more)
    else onChange(withItem(item, { text: text.replaceAll('\n', '') }))
  }

  return (
    <>
      <div className="sheet-scroll stack note-form">
        <input
          className="field"
          dir="auto"
          autoFocus
          aria-label={words.title}
          placeholder={words.title}
          aria-invalid={draft.title.text.trim().length > MAX_LINE_LENGTH}
          value={draft.title.text}
          onChange={({ target }) => onChange({ ...draft, title: { ...draft.title, text: target.value } })}
        />
        <TextField
          label={words.text}
          rows={3}
          isTooLong={draft.text.text.trim().length > MAX_TEXT_LENGTH}
          value={draft.text.text}
          onText={(text) => onChange({ ...draft, text: { ...draft.text, text } })}
        />
        {items.map((item, at) => (
          <div key={item.id} className="field-row">
            <TextField
              label={words.item(at + 1)}
              autoFocus={item.id === addedId}
              enterKeyHint="next"
              isTooLong={item.text.trim().length > MAX_LINE_LENGTH}
              value={item.text}
              onText={(text) => type(item, text)}
              onEnter={() => item.text.trim() !== '' && addItems(draft, [''])}
            />
            <button
              type="button"
              className="icon-button"
              aria-label={words.removeItem(at + 1)}
              // The next item's button takes this one's place, under the second tap of a double one.
              onClick={({ detail }) => detail < 2 && onChange(withItem(item, { text: '', isRemoved: true }))}
            >
              <Icon name="close" />
            </button>
          </div>
        ))}
        <button type="button" className="button" onClick={() => addItems(draft, [''])}>
          {items.length > 0 ? words.addItem : words.addChecklist}
        </button>
      </div>
      {over && (
        <p className="notice" role="alert">
          {words.tooLong(over.excess, over.limit)}
        </p>
      )}
      <div className="button-row note-actions">
        <button type="button" className="button" onClick={onCancel}>
          {words.cancel}
        </button>
        <button
          type="button"
          className="button primary"
          disabled={over !== null || isBlank(draft)}
          onClick={() => onSave(draft)}
        >
          {words.save}
        </button>
      </div>
    </>
  )
}
