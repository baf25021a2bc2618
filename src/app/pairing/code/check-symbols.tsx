import type { ReactNode } from 'react'
import type { Check } from '../../../pairing/code/code.ts'
import { symbolsOf } from '../../../pairing/code/symbols.ts'
import { words } from './words.ts'
import './code.css'

export function CheckSymbols({ check }: { readonly check: Check }): ReactNode {
  return (
    <ol className="check-symbols" aria-label={words.check.label}>
      {symbolsOf(check).map(({ name, path }, place) => (
        <li key={place}>
          <svg viewBox="0 0 24 24" aria-hidden="true">
            <path d={path} />
          </svg>
          {words.check.symbols[name]}
        </li>
      ))}
    </ol>
  )
}
