import type { Cancel } from '../base/clock.ts'

/** A person, with the devices on which they may play. */
export interface Player {
  readonly id: string
  readonly devices: readonly string[]
}

/** The people among whom a table's matches are played. */
export interface Company {
  /** Whose device this is. */
  readonly person: string
  /** With this device's person, and those who have left. */
  readonly people: () => readonly Player[]
  readonly subscribe: (listener: () => void) => Cancel
}

/** By the id of one of their devices, or by their own. */
export function findPlayer(company: Company, id: string): Player | undefined {
  const people = company.people()
  return people.find(({ devices }) => devices.includes(id)) ?? people.find((player) => player.id === id)
}
