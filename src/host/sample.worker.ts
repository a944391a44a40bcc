// Worker entry point for the thread pool in `thread-pool.ts`.
import { runJob, type Job } from '../language/index.js';

export default function runJobs(jobs: readonly Job[]): unknown[] {
  return jobs.map(runJob);
}
