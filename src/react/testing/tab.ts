import { onTestFinished } from 'vitest'
import { memoryStorage } from '../../store/storage/memory.ts'
import { GroupKeeper, type KeeperOptions } from '../group-keeper.ts'
import { PairingFlow } from '../pairing-flow.ts'

/** Resolves to the first truthy result of `read`, which is tried at each change of `source`. */
export function until<T>(source: { subscribe(listener: () => void): () => void }, read: () => T): Promise<T> {
  return new Promise((resolve) => {
    const look = () => {
      const found = read()
      if (!found) return
      stop()
      resolve(found)
    }
    const stop = source.subscribe(look)
    look()
  })
}

/** What a provider, `useStore('list')` and `usePairing` run in one tab, until `close` or the end of the test. */
export function openTab(options: KeeperOptions = {}, storage = memoryStorage(), name = '') {
  const keeper = new GroupKeeper(options, name, storage)
  const flow = new PairingFlow(keeper)
  const effects = [flow.run(), keeper.want('list'), keeper.run()]
  const close = async () => {
    const { group } = keeper.held
    for (const undo of effects.splice(0)) undo()
    await group?.close()
  }
  onTestFinished(close)
  return {
    keeper,
    flow,
    storage,
    close,
    list: () => keeper.opened().then((group) => group.openStore('list')),
    reaches: (step: string) => until(flow, () => flow.state.step === step).then(() => flow.state),
    shown: () => until(flow, () => flow.state.shown?.text ?? ''),
  }
}
