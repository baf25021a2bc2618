type Member<Enum> = Enum[keyof Enum]

export const Constants = Object.freeze({
  MAX_KEY_LENGTH: 1024,
  MAX_VALUE_LENGTH: 4_194_303,
  MAX_KEY_LENGTH_DEVICE: 896,
  MAX_STORE_ID_LENGTH: 128,
  MAX_QUERY_LENGTH: 512_000,
  MAX_BATCH_SIZE: 128,
})

export const ValueType = Object.freeze({
  STRING: 0,
  INTEGER: 1,
  FLOAT: 2,
  BYTE_ARRAY: 3,
  BOOLEAN: 4,
  DOUBLE: 5,
})
export type ValueType = Member<typeof ValueType>

export const SyncMode = Object.freeze({ PULL_ONLY: 0, PUSH_ONLY: 1, PUSH_PULL: 2 })
export type SyncMode = Member<typeof SyncMode>

export const SubscribeType = Object.freeze({
  SUBSCRIBE_TYPE_LOCAL: 0,
  SUBSCRIBE_TYPE_REMOTE: 1,
  SUBSCRIBE_TYPE_ALL: 2,
})
export type SubscribeType = Member<typeof SubscribeType>

export const KVStoreType = Object.freeze({ DEVICE_COLLABORATION: 0, SINGLE_VERSION: 1 })
export type KVStoreType = Member<typeof KVStoreType>

export const SecurityLevel = Object.freeze({ S1: 2, S2: 3, S3: 5, S4: 6 })
export type SecurityLevel = Member<typeof SecurityLevel>

export const DeviceStateChange = Object.freeze({ UNKNOWN: 0, AVAILABLE: 1, UNAVAILABLE: 2 })
export type DeviceStateChange = Member<typeof DeviceStateChange>

/** The raw numbers that `syncComplete` and `deleteBackup` report. */
export const STATUS = {
  success: 0,
  failed: 27459584,
  notFound: 27459591,
  timeout: 27459599,
  securityLevel: 27459616,
} as const

export const SYNC_DELAY_MS = { least: 100, most: 86_400_000 } as const
