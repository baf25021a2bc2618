export { type MountedServer, mountServer } from './mount.ts'
export type { MountOptions } from './options.ts'
