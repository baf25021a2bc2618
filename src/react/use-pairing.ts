import { useEffect, useMemo, useState, useSyncExternalStore } from 'react'
import { useKeeper } from './context.ts'
import { IDLE, PairingFlow, type PairingState, type Way } from './pairing-flow.ts'

/** Its functions stay the same from render to render, and never throw. */
export interface Pairing extends PairingState {
  /** Lets one device into the provider's group. The default way is a token, for a link or a QR code. */
  readonly invite: (way?: Way) => void
  /**
   * Takes whatever was typed, pasted or scanned, and moves this device to the inviter's group. With `bring`, its entries
   * go along. A reply to this device's offer goes here too.
   */
  readonly join: (text: string, options?: { readonly bring?: boolean | undefined }) => void
  /** The person's answer to whether both devices show the same `symbols`. */
  readonly confirm: (same: boolean) => void
  /** Ends the pairing, or clears its outcome. */
  readonly cancel: () => void
}

/** Pairs the provider's group with another device. A pairing ends when its component unmounts. */
export function usePairing(): Pairing {
  const keeper = useKeeper('usePairing')
  // Not a memo, which React may drop, as it does at a hot reload.
  const [flow, setFlow] = useState(() => new PairingFlow(keeper))
  if (flow.keeper !== keeper) setFlow(new PairingFlow(keeper))
  useEffect(() => flow.run(), [flow])
  const state = useSyncExternalStore(
    flow.subscribe,
    () => flow.state,
    () => IDLE,
  )
  const { invite, join, confirm, cancel } = flow
  return useMemo(() => ({ ...state, invite, join, confirm, cancel }), [state, invite, join, confirm, cancel])
}
