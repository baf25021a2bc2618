import type { Rival, Row } from './measure.ts'

const RIVALS: Record<Rival, string> = { stock: 'Stock stack', raw: 'Raw channel', tinybase: 'TinyBase' }
const HEADINGS = ['Measure', 'Tandem', ...Object.values(RIVALS), 'Target', 'Ratio', 'Result']

const figureFormat = new Intl.NumberFormat('en-GB', { maximumSignificantDigits: 3 })

function cellsOf({ title, unit, figures, target, ratio, met }: Row): string[] {
  const shown = (figure: number | undefined): string =>
    figure === undefined ? '' : `${figureFormat.format(figure)} ${unit}`.trim()
  const rivals = (Object.keys(RIVALS) as Rival[]).map((rival) => shown(figures[rival]))
  return [
    title,
    shown(figures.tandem),
    ...rivals,
    target,
    ratio?.toFixed(2) ?? '',
    met ? 'met' : '**missed**',
  ]
}

/** Padded, so that it reads well in a terminal too. The rows' notes follow as a list. */
export function markdownTable(rows: readonly Row[]): string {
  const body = rows.map(cellsOf)
  const widths = HEADINGS.map((heading, at) =>
    Math.max(heading.length, ...body.map((cells) => cells[at]?.length ?? 0)),
  )
  const lines = [HEADINGS, widths.map((width) => '-'.repeat(width)), ...body].map(
    (cells) => `| ${cells.map((cell, at) => cell.padEnd(widths[at] ?? 0)).join(' | ')} |`,
  )
  const notes = rows.flatMap(({ title, note }) => (note ? [`- ${title}: ${note}`] : []))
  return [...lines, ...(notes.length > 0 ? ['', ...notes] : [])].join('\n')
}
