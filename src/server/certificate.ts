import { createPrivateKey, X509Certificate } from 'node:crypto'
import { readFile } from 'node:fs/promises'
import { messageOf, ServerError } from './errors.ts'

/** Paths of PEM files. */
export interface CertificateFiles {
  readonly cert: string
  readonly key: string
}

/** Checks the pair here, because OpenSSL's own errors name neither the file nor the fault. */
export async function readCertificate(files: CertificateFiles): Promise<{ cert: string; key: string }> {
  const [cert, key] = [await read(files.cert), await read(files.key)]
  const certificate = parse(() => new X509Certificate(cert), `${files.cert} is not a PEM certificate.`)
  const privateKey = parse(() => createPrivateKey(key), `${files.key} is not an unencrypted PEM private key.`)
  if (!certificate.checkPrivateKey(privateKey)) refuse(`${files.key} is not the key of ${files.cert}.`)
  if (Date.parse(certificate.validTo) < Date.now()) refuse(`${files.cert} expired on ${certificate.validTo}.`)
  return { cert, key }
}

function read(path: string): Promise<string> {
  return readFile(path, 'utf8').catch((error: unknown) => refuse(`Cannot read ${path}: ${messageOf(error)}`))
}

function parse<Parsed>(attempt: () => Parsed, failure: string): Parsed {
  try {
    return attempt()
  } catch {
    return refuse(failure)
  }
}

function refuse(message: string): never {
  throw new ServerError('bad-certificate', message)
}
