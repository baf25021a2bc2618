import { useLayoutEffect, useRef, type ComponentProps, type KeyboardEvent, type ReactNode } from 'react'
import './fields.css'

interface TextFieldProps extends Omit<ComponentProps<'textarea'>, 'onChange' | 'ref'> {
  /** Its name, and its placeholder. */
  readonly label: string
  readonly value: string
  /** Such text is marked, never cut. */
  readonly isTooLong: boolean
  readonly onText: (text: string) => void
  /** With this, Enter makes a new line only together with Shift. */
  readonly onEnter?: () => void
}

/** Grows with its text, up to its `max-height`. Unlike an `<input>`, it keeps the lines of what is pasted. */
export function TextField({ label, value, isTooLong, onText, onEnter, ...rest }: TextFieldProps): ReactNode {
  const field = useRef<HTMLTextAreaElement>(null)
  useLayoutEffect(() => {
    const refit = (): void => void (field.current && fit(field.current, value))
    refit()
    addEventListener('resize', refit)
    return () => removeEventListener('resize', refit)
  }, [value])

  function onKeyDown(event: KeyboardEvent): void {
    // Safari ends a composition before it reports the Enter that did so, which only the key's code gives away.
    const isComposing = event.nativeEvent.isComposing || event.keyCode === 229
    if (!onEnter || event.key !== 'Enter' || event.shiftKey || isComposing) return
    event.preventDefault()
    onEnter()
  }

  return (
    <textarea
      ref={field}
      className="field"
      rows={1}
      dir="auto"
      aria-label={label}
      placeholder={label}
      aria-invalid={isTooLong}
      value={value}
      onChange={({ target }) => onText(target.value)}
      onKeyDown={onKeyDown}
      {...rest}
    />
  )
}

function fit(field: HTMLTextAreaElement, text: string): void {
  // The form around it shrinks while it is measured, and would lose its place.
  const scroller = field.closest('.sheet-scroll')
  const top = scroller?.scrollTop ?? 0
  field.style.height = ''
  if (text) field.style.height = `${field.scrollHeight + field.offsetHeight - field.clientHeight}px`
  if (scroller) scroller.scrollTop = top
}

interface SearchFieldProps {
  readonly label: string
  readonly value: string
  readonly onText: (text: string) => void
}

export function SearchField({ label, value, onText }: SearchFieldProps): ReactNode {
  return (
    <input
      className="field"
      type="search"
      aria-label={label}
      placeholder={label}
      value={value}
      onChange={({ target }) => onText(target.value)}
    />
  )
}
