import { createElement } from 'react'
import { renderToStaticMarkup } from 'react-dom/server'
import { afterEach, describe, expect, it, vi } from 'vitest'
import { puzzle } from '../rules/rules.ts'
import { PHOTO } from '../rules/state.ts'
import { PuzzleBoard } from './board.tsx'
import { centreSquare, formatOf } from './photo.ts'
import { loadPicture, PICTURES } from './pictures.ts'

afterEach(() => void vi.unstubAllGlobals())

/** Images that load or fail only when the test says so. */
function stubImages(): (outcome: 'load' | 'error') => Promise<void> {
  const images: EventTarget[] = []
  vi.stubGlobal(
    'Image',
    class extends EventTarget {
      constructor() {
        super()
        images.push(this)
      }
    },
  )
  return async (outcome) => {
    images.shift().dispatchEvent(new Event(outcome))
    await new Promise(setImmediate)
  }
}

describe('pictures', () => {
  it('trap: nothing is drawn before the picture has loaded', async () => {
    const state = puzzle.setup({ options: { size: 3, picture: 1 }, seed: 1, players: 1, round: 0 })
    const view = { state, seat: 'A', phase: 'playing', pending: { A: [], B: [] }, attachment: null }
    const slot = ({ children }) => children
    const html = renderToStaticMarkup(createElement(PuzzleBoard, { view, Info: slot, Actions: slot }))
    expect(html).toContain('Loading the picture')
    expect(html).not.toMatch(/<img|<button/)

    const [finish, onReady] = [stubImages(), vi.fn()]
    void loadPicture(1, null).then(onReady)
    await new Promise(setImmediate)
    expect(onReady).not.toHaveBeenCalled()
    await finish('load')
    expect(onReady).toHaveBeenCalledWith(PICTURES[1])
  })

  it("shows one of ours when a partner's bytes are no picture", async () => {
    const finish = stubImages()
    const picture = loadPicture(PHOTO, 'blob:junk')
    await finish('error')
    await finish('load')
    expect(await picture).toEqual({ ...PICTURES[0], standIn: true })
  })

  it.each([
    [4000, 3000, { x: 500, y: 0, side: 3000 }],
    [300, 500, { x: 0, y: 100, side: 300 }],
    [9000, 900, { x: 4050, y: 0, side: 900 }],
    [1, 1, { x: 0, y: 0, side: 1 }],
  ])('trap: cropping assumes no size of picture (%i x %i)', (width, height, square) => {
    expect(centreSquare(width, height)).toEqual(square)
  })

  it.each([
    ['\xff\xd8\xff\xe1', 'JPEG'],
    ['RIFF\n\0\0\0WEBP', 'WebP'],
    ['\0\0\0\x18ftypheic\0\0\0\0mif1', 'HEIC'],
    ['\0\0\0\x18ftypmif1\0\0\0\0mif1avif', 'AVIF'],
    ['II*\0', 'TIFF/RAW'],
    ['<?xml version="1.0"?>\n<svg ', 'SVG'],
    ['\0\0\0\x18ftypmp42', undefined],
    ['RIFF\0\0\0\0WAVE', undefined],
    ['BMW service record', undefined],
    ['', undefined],
  ])('knows the bytes %j as %s', (head, name) => {
    expect(formatOf(Buffer.from(head, 'latin1'))?.name).toBe(name)
  })
})
