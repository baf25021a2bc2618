export type Entries = Readonly<Record<string, string | number>>

export interface Place {
  /** From `createSecret()`. The rivals use it as the name of their room and their database. */
  readonly secret: string
  /** The signalling server, or null to stay alone. */
  readonly server: string | null
}

/** The little that the measures ask of a shared store. */
export interface Contender {
  /** One transaction. */
  write(entries: Entries): void
  read(key: string): unknown
  /** Replaces the listener, which is called after every change that came from the other device. */
  onRemote(listener: () => void): void
  /** Whether writes now travel over WebRTC. */
  isDirect(): boolean
  /** Resolves when all that was written has reached storage. */
  stored(): Promise<unknown>
}

/** Resolves once what was stored can be read, without waiting for a peer. */
export type OpenContender = (place: Place) => Promise<Contender>
