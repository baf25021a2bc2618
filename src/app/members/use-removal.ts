import { useState } from 'react'
import { hasCode } from '../../store/errors.ts'
import type { OpenRoom } from '../rooms/open-room.ts'
import { words as roomWords } from '../rooms/words.ts'

const words = roomWords.members

interface Removal {
  readonly remove: (devices: readonly string[]) => void
  readonly busy: boolean
  /** Why the last try failed. */
  readonly problem: string | undefined
}

export function useRemoval(open: OpenRoom, onDone?: () => void): Removal {
  const [busy, setBusy] = useState(false)
  const [problem, setProblem] = useState<string>()

  function explain(error: unknown): void {
    const { removed, mailbox } = open.group.status()
    if (removed) setProblem(words.removed)
    else if (hasCode(error, 'STORAGE_FAILED')) setProblem(words.notSaving)
    else setProblem(mailbox === 'off' ? words.noMailbox : words.unreachable)
  }

  function remove(devices: readonly string[]): void {
    setBusy(true)
    setProblem(undefined)
    void open
      .remove(devices)
      .then(onDone, explain)
      .finally(() => setBusy(false))
  }
  return { remove, busy, problem }
}
