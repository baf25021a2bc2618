export type CameraProblem = 'missing' | 'denied' | 'busy' | 'unanswered' | 'blank' | 'no-decoder'

export interface CameraListener {
  /** Called once for each code, until another one is seen. */
  text(text: string): void
  /** Null when a picture arrives after all. */
  problem(problem: CameraProblem | null): void
}

const LOOK_MS = 150
const PATIENCE_MS = 2500
const MAX_SIDE = 1280
/** Of 255. A covered lens still gives a little noise. */
const MIN_CONTRAST = 16

/** Shows the rear camera in `video` and reads QR codes from it. The result releases the camera. */
export function watchCamera(video: HTMLVideoElement, listener: CameraListener): () => void {
  const context = document.createElement('canvas').getContext('2d', { willReadFrequently: true })
  let stream: MediaStream | undefined
  let stopped = false
  let lastText = ''
  let nextLook: ReturnType<typeof setTimeout> | undefined
  const awaitPicture = () => setTimeout(() => listener.problem(stream ? 'blank' : 'unanswered'), PATIENCE_MS)
  let patience = awaitPicture()

  function stop(): void {
    stopped = true
    clearTimeout(patience)
    clearTimeout(nextLook)
    for (const track of stream?.getTracks() ?? []) track.stop()
    video.srcObject = null
  }

  function fail(problem: CameraProblem): void {
    if (!stopped) listener.problem(problem)
    stop()
  }

  function look(decode: (image: ImageData) => string): void {
    if (stopped) return
    nextLook = setTimeout(look, LOOK_MS, decode)
    const image = context && stream?.active ? currentFrame(video, context) : null
    if (!image || isFlat(image)) return
    clearTimeout(patience)
    patience = awaitPicture()
    listener.problem(null)
    let text: string
    try {
      text = decode(image)
    } catch {
      // Most frames hold no code.
      return
    }
    if (text !== lastText) listener.text(text)
    lastText = text
  }

  openCamera().then(
    (opened) => {
      stream = opened
      if (stopped) return opened.getTracks().forEach((track) => track.stop())
      video.srcObject = opened
      // Some web views ignore `autoplay`. If this is refused too, the picture stays blank, which is reported.
      video.play().catch(() => undefined)
      import('qr/decode.js').then(
        ({ default: decode }) => look(decode),
        () => fail('no-decoder'),
      )
    },
    (error: unknown) => fail(problemOf(error)),
  )
  return stop
}

/** Rejects with a `TypeError` on a plain-http page, which has no `mediaDevices`. */
async function openCamera(): Promise<MediaStream> {
  return navigator.mediaDevices.getUserMedia({ video: { facingMode: 'environment', width: MAX_SIDE } })
}

function problemOf(error: unknown): CameraProblem {
  const name = error instanceof Error ? error.name : ''
  if (name === 'NotAllowedError' || name === 'SecurityError') return 'denied'
  return name === 'NotReadableError' || name === 'AbortError' ? 'busy' : 'missing'
}

function currentFrame(video: HTMLVideoElement, context: CanvasRenderingContext2D): ImageData | null {
  if (video.readyState < video.HAVE_CURRENT_DATA || video.videoWidth === 0) return null
  const scale = Math.min(1, MAX_SIDE / Math.max(video.videoWidth, video.videoHeight))
  const width = (context.canvas.width = Math.ceil(video.videoWidth * scale))
  const height = (context.canvas.height = Math.ceil(video.videoHeight * scale))
  context.drawImage(video, 0, 0, width, height)
  return context.getImageData(0, 0, width, height)
}

function isFlat({ data }: ImageData): boolean {
  let darkest = 255
  let brightest = 0
  // Green stands for brightness.
  for (let index = 1; index < data.length; index += 4) {
    const green = data[index] ?? 0
    darkest = Math.min(darkest, green)
    brightest = Math.max(brightest, green)
    if (brightest - darkest >= MIN_CONTRAST) return false
  }
  return true
}
