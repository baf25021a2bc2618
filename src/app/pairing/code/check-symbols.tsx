import type { ReactNode } from 'react'
import type { Check } from '../../../pairing/code/code.ts'
import { CHECK_SYMBOLS } from './symbols.ts'
import { words } from './words.ts'
import './code.css'

export function CheckSymbols({ check }: { readonly check: Check }): ReactNode {
  return (
    <ol className="check-symbols" aria-label={words.check.label}>
      {check.map((number, place) => {
        const [name, strokes] = CHECK_SYMBOLS[number] ?? CHECK_SYMBOLS[0]
        return (
          <li key={place}>
            <svg viewBox="0 0 24 24" aria-hidden="true">
              <path d={strokes} />
            </svg>
            {words.check.symbols[name]}
          </li>
        )
      })}
    </ol>
  )
}
