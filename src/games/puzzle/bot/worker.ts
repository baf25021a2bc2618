import { runJob, type Job } from './solver.ts'

addEventListener('message', ({ data }: MessageEvent<Job>) => postMessage(runJob(data)))
