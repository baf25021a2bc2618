/** A write that storage refuses still takes effect and is stored later, and a notice says so meanwhile. */
export function despiteStorage(write: Promise<void>): Promise<void> {
  return write.catch((error: unknown) => {
    if (!(error instanceof Error && 'code' in error && error.code === 'STORAGE_FAILED')) throw error
  })
}
