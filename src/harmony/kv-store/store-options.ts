import { flag, oneOf, record, text } from '../arguments.ts'
import { Constants, KVStoreType, SecurityLevel } from '../constants.ts'
import { invalid } from '../errors.ts'
import { Schema } from '../query/schema.ts'

const STORE_ID = new RegExp(`^\\w{1,${Constants.MAX_STORE_ID_LENGTH}}$`)

export interface StoreOptions {
  readonly securityLevel: SecurityLevel
  readonly kvStoreType: KVStoreType
  readonly createIfMissing: boolean
  readonly encrypt: boolean
  readonly backup: boolean
  readonly autoSync: boolean
  readonly schema: Schema | undefined
}

export function readStoreId(value: unknown): string {
  const id = text(value, 'storeId')
  if (!STORE_ID.test(id)) {
    throw invalid(`storeId must be 1 to ${Constants.MAX_STORE_ID_LENGTH} letters, digits or underscores`)
  }
  return id
}

export function readOptions(value: unknown): StoreOptions {
  const options = record(value, 'options')
  const schema = typeof options.schema === 'string' ? undefined : (options.schema ?? undefined)
  if (schema !== undefined && !(schema instanceof Schema)) throw invalid('schema must be a Schema')
  text(options.rootDir ?? '', 'rootDir')
  const kvStoreType = options.kvStoreType ?? KVStoreType.DEVICE_COLLABORATION
  return {
    securityLevel: oneOf(options.securityLevel, Object.values(SecurityLevel), 'securityLevel'),
    kvStoreType: oneOf(kvStoreType, Object.values(KVStoreType), 'kvStoreType'),
    createIfMissing: flag(options.createIfMissing ?? true, 'createIfMissing'),
    encrypt: flag(options.encrypt ?? false, 'encrypt'),
    backup: flag(options.backup ?? true, 'backup'),
    autoSync: flag(options.autoSync ?? false, 'autoSync'),
    schema,
  }
}
