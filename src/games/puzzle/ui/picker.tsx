import { useEffect, useEffectEvent, useState, type ReactNode } from 'react'
import type { PickerProps } from '../../kit/kit.ts'
import { preparePhoto } from './photo.ts'
import './picker.css'
import { PHOTO } from '../rules/state.ts'
import { words } from '../words.ts'
import { PICTURES, usePicture } from './pictures.ts'

export function PicturePicker({ options, attachment, ownFiles, onChange, onBusy }: PickerProps): ReactNode {
  const [preparing, setPreparing] = useState<File | null>(null)
  const [problem, setProblem] = useState<string | null>(null)
  // Kept while one of our pictures is chosen, when the match gets no attachment.
  const [photo, setPhoto] = useState(attachment)
  const preview = usePicture(PHOTO, photo)
  const pictures = photo && preview && !preview.standIn ? [...PICTURES, preview] : PICTURES

  function choose(picture: number, bytes = photo): void {
    setPreparing(null)
    setProblem(null)
    setPhoto(bytes)
    onChange({ ...options, picture }, picture === PHOTO ? bytes : null)
  }

  // The size may be changed while a photo is being prepared.
  const onPrepared = useEffectEvent((bytes: Uint8Array) => choose(PHOTO, bytes))
  useEffect(() => {
    if (!preparing) return undefined
    let wanted = true
    onBusy(true)
    preparePhoto(preparing).then(
      (bytes) => wanted && onPrepared(bytes),
      (error: unknown) => {
        if (!wanted) return
        setPreparing(null)
        setProblem(error instanceof Error ? error.message : words.unreadable)
      },
    )
    return () => {
      wanted = false
      onBusy(false)
    }
  }, [preparing, onBusy])

  return (
    <fieldset className="puzzle-picker" aria-label={words.picture}>
      <div className="puzzle-thumbnails">
        {pictures.map(({ name, url }, index) => (
          <button
            key={name}
            type="button"
            aria-pressed={index === (options.picture ?? 0)}
            onClick={() => choose(index)}
          >
            <img src={url} alt={name} />
          </button>
        ))}
      </div>
      {ownFiles && (
        <label className="button">
          {preparing ? words.preparing : photo ? words.changePhoto : words.choosePhoto}
          <input
            type="file"
            accept="image/*"
            className="spoken"
            onChange={({ target }) => {
              setProblem(null)
              setPreparing(target.files?.[0] ?? null)
              // Or choosing the same file again would go unnoticed.
              target.value = ''
            }}
          />
        </label>
      )}
      {problem && (
        <p className="notice" role="alert">
          {problem}
        </p>
      )}
    </fieldset>
  )
}
