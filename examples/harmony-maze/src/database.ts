import { distributedKVStore, type UIAbilityContext } from 'tandem-kv/harmony'
import type { Game } from './rules.ts'

export const BUNDLE_NAME = 'com.example.maze'

export type Store = distributedKVStore.SingleKVStore

export function openDatabase(context: UIAbilityContext): Promise<Store> {
  const manager = distributedKVStore.createKVManager({ bundleName: BUNDLE_NAME, context })
  return manager.getKVStore('distributed_db', {
    createIfMissing: true,
    autoSync: true,
    kvStoreType: distributedKVStore.KVStoreType.SINGLE_VERSION,
    securityLevel: distributedKVStore.SecurityLevel.S1,
  })
}

/** One read, so that the board and the scores are of the same tick. */
export async function readGame(store: Store): Promise<Game> {
  const entries = await store.getEntries(new distributedKVStore.Query())
  const values = new Map(entries.map(({ key, value }) => [key, value.value]))
  const text = (key: keyof Game): string => String(values.get(key) ?? '')
  const integer = (key: keyof Game): number => Number(values.get(key) ?? 0)
  return {
    match: text('match'),
    moved_at: integer('moved_at'),
    array: text('array'),
    under_monster: text('under_monster'),
    player1_d: integer('player1_d'),
    player2_d: integer('player2_d'),
    A_Heading: integer('A_Heading'),
    B_Heading: integer('B_Heading'),
    A_Score: integer('A_Score'),
    B_Score: integer('B_Score'),
  }
}

/** A batch reaches the other device whole. */
export function writeGame(store: Store, values: Partial<Game>): Promise<void> {
  const { STRING, DOUBLE } = distributedKVStore.ValueType
  const entries = Object.entries(values).map(([key, value]) => ({
    key,
    value: { type: typeof value === 'string' ? STRING : DOUBLE, value },
  }))
  return store.putBatch(entries)
}
