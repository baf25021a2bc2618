import type { ReactNode } from 'react'

/** Chinese has no spaces, so a link also ends at its punctuation. The first group keeps `www.` out of other words. */
const CANDIDATE =
  /(^|[^\w@./-]|(?=\bhttps?:))((?:https?:\/\/|www\.)[^\s<>"，。、；：！？（）【】《》「」“”‘’…]+)/iu
/** For the same reason it ends where Han follows a Latin letter or a digit. */
const BEFORE_HAN = /[a-z\d]\p{sc=Han}/iu

export interface Piece {
  readonly text: string
  /** Null for plain text. */
  readonly href: string | null
}

/** Cuts text into plain pieces and links: http(s) and `www.` addresses. No other scheme ever becomes a link. */
export function findLinks(text: string): Piece[] {
  const pieces: Piece[] = []
  let rest = text
  for (let found = CANDIDATE.exec(rest); found; found = CANDIDATE.exec(rest)) {
    const [, before = '', candidate = ''] = found
    const start = found.index + before.length
    const link = withoutSentence(candidate)
    pieces.push({ text: rest.slice(0, start), href: null }, { text: link, href: hrefOf(link) })
    rest = rest.slice(start + link.length)
  }
  return [...pieces, { text: rest, href: null }].filter((piece) => piece.text !== '')
}

/** The words and the punctuation that follow a link are not part of it. */
function withoutSentence(candidate: string): string {
  const han = candidate.search(BEFORE_HAN)
  const closing = candidate.includes('(') ? ".,;:!?'" : ".,;:!?')"
  let end = han < 0 ? candidate.length : han + 1
  while (closing.includes(candidate.charAt(end - 1))) end--
  return candidate.slice(0, end)
}

function hrefOf(link: string): string | null {
  const isBare = /^www/i.test(link)
  const href = isBare ? `https://${link}` : link
  try {
    const { hostname } = new URL(href)
    return (isBare ? /^www\.[^.]+\.[^.]/.test(hostname) : hostname !== '') ? href : null
  } catch {
    return null
  }
}

export function LinkedText({ children }: { readonly children: string }): ReactNode {
  return findLinks(children).map(({ text, href }, index) =>
    href ? (
      <a key={index} href={href} target="_blank" rel="noopener noreferrer">
        {text}
      </a>
    ) : (
      text
    ),
  )
}
