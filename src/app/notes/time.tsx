import { useState, type ReactNode } from 'react'
import { locale } from '../../i18n/language.ts'

const MINUTES = new Intl.DateTimeFormat(locale, { timeStyle: 'short' })
const SECONDS = new Intl.DateTimeFormat(locale, { timeStyle: 'medium' })
const DAY = new Intl.DateTimeFormat(locale, { dateStyle: 'medium' })

/** The time of day for today, and the date for any other day. */
export function Time({ time, exact }: { readonly time: number; readonly exact?: boolean }): ReactNode {
  const [today] = useState(() => new Date().toDateString())
  const date = new Date(time)
  const format = date.toDateString() !== today ? DAY : exact ? SECONDS : MINUTES
  return <time dateTime={date.toISOString()}>{format.format(date)}</time>
}
