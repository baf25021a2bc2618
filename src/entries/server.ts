export { type MountedServer, mountServer } from '../server/mount.ts'
export type { MountOptions } from '../server/options.ts'
