import type { ReactNode } from 'react'
import { findLinks } from './links.ts'

export function LinkedText({ children }: { readonly children: string }): ReactNode {
  return findLinks(children).map(({ text, isLink }, index) =>
    isLink ? (
      <a key={index} href={text} target="_blank" rel="noopener noreferrer">
        {text}
      </a>
    ) : (
      text
    ),
  )
}
