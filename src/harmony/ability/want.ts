import { checkValue } from '../../store/limits.ts'
import { appId, byteLength, record, text } from '../arguments.ts'
import { asBusinessError, invalid } from '../errors.ts'

const MAX_PARAMETER_BYTES = 100 * 1024

export interface Want {
  /** A network id. Empty or absent means this device. */
  deviceId?: string | undefined
  bundleName: string
  abilityName: string
  /** JSON of at most 100 KiB. */
  parameters?: Record<string, unknown> | undefined
}

export interface CheckedWant extends Want {
  deviceId: string
}

/** A copy of a program's want, or of a peer's. Throws 401. */
export function readWant(value: unknown): CheckedWant {
  const { deviceId, bundleName, abilityName, parameters } = record(value, 'the want')
  return {
    deviceId: text(deviceId ?? '', 'deviceId'),
    bundleName: appId(bundleName, 'bundleName'),
    abilityName: appId(abilityName, 'abilityName'),
    ...(parameters !== undefined && { parameters: readParameters(parameters) }),
  }
}

function readParameters(value: unknown): Record<string, unknown> {
  if (Array.isArray(value) || value instanceof Uint8Array) throw invalid('parameters must be a plain object')
  record(value, 'parameters')
  try {
    checkValue(value)
  } catch (error) {
    throw invalid(`parameters must be JSON (${asBusinessError(error).message})`)
  }
  const json = JSON.stringify(value)
  if (byteLength(json) > MAX_PARAMETER_BYTES)
    throw invalid(`parameters may take at most ${MAX_PARAMETER_BYTES} bytes`)
  return record(JSON.parse(json), 'parameters')
}
