import type { ReactNode } from 'react'

/** Chinese has no spaces, so a link also ends at its punctuation, and where Han follows a Latin letter or a digit. */
const IN_LINK = /[^\s<>"\p{sc=Han}，。、；：！？（）【】《》「」“”‘’…]|(?<![a-z\d])\p{sc=Han}/u
/** A sentence's closing punctuation is not part of a link in it. */
const LINK = new RegExp(String.raw`(\bhttps?://(?:${IN_LINK.source})+(?<![.,;:!?']))`, 'iu')

export interface Piece {
  readonly text: string
  readonly isLink: boolean
}

/** Cuts text into plain pieces and http(s) links. No other scheme ever becomes a link. */
export function findLinks(text: string): Piece[] {
  return text
    .split(LINK)
    .flatMap((piece, index): Piece[] => {
      if (index % 2 === 0) return [{ text: piece, isLink: false }]
      const link = piece.includes('(') ? piece : piece.replace(/\)+$/, '')
      return [
        { text: link, isLink: isUrl(link) },
        { text: piece.slice(link.length), isLink: false },
      ]
    })
    .filter((piece) => piece.text !== '')
}

function isUrl(text: string): boolean {
  try {
    return new URL(text).host !== ''
  } catch {
    return false
  }
}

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
