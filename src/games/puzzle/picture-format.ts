export interface PictureFormat {
  readonly name: string
  /** Every browser decodes it, so a failure lies with the file. */
  readonly universal: boolean
}

/** Enough to get past an SVG's prologue. */
export const HEAD_BYTES = 1024

/** Matched against the file's first bytes, a character each. AVIF comes before HEIC, whose brands it may list. */
const SIGNATURES: readonly (readonly [name: string, universal: boolean, signature: RegExp])[] = [
  ['JPEG', true, /^\xff\xd8\xff/],
  ['PNG', true, /^\x89PNG\r\n/],
  ['GIF', true, /^GIF8[79]a/],
  ['WebP', true, /^RIFF.{4}WEBP/s],
  ['BMP', true, /^BM.{4}\0{4}/s],
  ['SVG', true, /^(\xef\xbb\xbf)?\s*(<[?!][^>]*>\s*)*<svg[\s>]/],
  ['AVIF', false, /^.{4}ftyp(.{4}){0,8}avi[fs]/s],
  ['HEIC', false, /^.{4}ftyp(he[iv][cxms]|m[is]f1)/s],
  ['TIFF/RAW', false, /^(II\*\0|MM\0\*|.{4}ftypcrx )/s],
  ['JPEG XL', false, /^(\xff\n|.{4}JXL )/s],
  ['Photoshop', false, /^8BPS/],
]

/** Names and declared types are often wrong: phones hand out HEIC as `.jpg`. */
export function formatOf(head: Uint8Array): PictureFormat | null {
  const text = String.fromCharCode(...head.subarray(0, HEAD_BYTES))
  const found = SIGNATURES.find(([, , signature]) => signature.test(text))
  return found ? { name: found[0], universal: found[1] } : null
}
