import { useEffect, useState } from 'react'
import { PHOTO } from '../rules/state.ts'
import { words } from '../words.ts'
import { loadImage } from './photo.ts'
import balloons from './pictures/balloons.svg'
import fox from './pictures/fox.svg'
import garden from './pictures/garden.svg'
import harbour from './pictures/harbour.svg'
import reef from './pictures/reef.svg'
import space from './pictures/space.svg'

export interface Picture {
  readonly name: string
  readonly url: string
  /** It takes the place of a photo that is no picture. */
  readonly standIn?: true
}

export const PICTURES = [
  { name: words.pictures.balloons, url: balloons },
  { name: words.pictures.reef, url: reef },
  { name: words.pictures.space, url: space },
  { name: words.pictures.harbour, url: harbour },
  { name: words.pictures.fox, url: fox },
  { name: words.pictures.garden, url: garden },
] as const satisfies readonly Picture[] & { length: typeof PHOTO }

/** Resolves when the picture can be drawn. A photo comes from a peer, so its bytes may be anything. */
export async function loadPicture(index: number, photoUrl: string | null): Promise<Picture> {
  const wanted = PICTURES[index] ?? (photoUrl === null ? null : { name: words.photo, url: photoUrl })
  if (wanted && ((await loadImage(wanted.url)) || index !== PHOTO)) return wanted
  await loadImage(PICTURES[0].url)
  return { ...PICTURES[0], standIn: true }
}

/** Null at first. After that the last picture stays until the next has loaded. */
export function usePicture(index: number, photo: Uint8Array | null): Picture | null {
  const [picture, setPicture] = useState<Picture | null>(null)
  useEffect(() => {
    let wanted = true
    const url = photo && URL.createObjectURL(new Blob([photo.slice()], { type: 'image/jpeg' }))
    void loadPicture(index, url).then((loaded) => wanted && setPicture(loaded))
    return () => {
      wanted = false
      if (url) URL.revokeObjectURL(url)
    }
  }, [index, photo])
  return picture
}
