import { runJob, type Job } from './solver-jobs.ts'

addEventListener('message', ({ data }: MessageEvent<Job>) => postMessage(runJob(data)))
