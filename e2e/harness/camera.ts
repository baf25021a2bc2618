import type { Device } from './device.ts'

declare global {
  var fakeCamera: { scene: HTMLImageElement | null; readonly streams: MediaStream[] }
}

/** A `working` camera sees flat grey until it is pointed at something. A `frozen` one gives no frame at all. */
export type CameraKind = 'working' | 'frozen' | 'denied' | 'missing'

/** Call it before the app opens. */
export async function fitCamera({ page }: Device, kind: CameraKind): Promise<void> {
  await page.addInitScript(replaceCamera, kind)
}

/** From now on the camera of `device` sees the screen of `other`, a little askew. */
export async function pointCamera(device: Device, other: Device): Promise<void> {
  const screenshot = await other.page.screenshot()
  await device.page.evaluate(async (png) => {
    const scene = new Image()
    scene.src = `data:image/png;base64,${png}`
    await scene.decode()
    fakeCamera.scene = scene
  }, screenshot.toString('base64'))
}

/** For each time that the camera was opened, whether it is still on. */
export function cameraUses({ page }: Device): Promise<boolean[]> {
  return page.evaluate(() => fakeCamera.streams.map((stream) => stream.active))
}

/** Runs in the page. */
function replaceCamera(kind: CameraKind): void {
  globalThis.fakeCamera = { scene: null, streams: [] }
  if (kind === 'missing') {
    Reflect.deleteProperty(Navigator.prototype, 'mediaDevices')
    return
  }
  navigator.mediaDevices.getUserMedia = async () => {
    if (kind === 'denied') throw new DOMException('Permission denied', 'NotAllowedError')
    const canvas = Object.assign(document.createElement('canvas'), { width: 720, height: 960 })
    const stream = canvas.captureStream()
    fakeCamera.streams.push(stream)
    const film = (): void => {
      const context = canvas.getContext('2d')!
      context.reset()
      context.fillStyle = '#777'
      context.fillRect(0, 0, canvas.width, canvas.height)
      context.rotate(0.06)
      context.scale(1.3, 1.3)
      if (fakeCamera.scene) context.drawImage(fakeCamera.scene, 100, 0)
      if (stream.active) setTimeout(film, 100)
    }
    if (kind === 'working') film()
    return stream
  }
}
