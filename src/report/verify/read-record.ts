// Reads and validates the record embedded in a report from any release.
import * as z from 'zod/mini';
import { FileError } from '../../base/file-error.js';
import { recordFormat, recordId, type ReportRecord } from '../record.js';
import { getAttribute, findDescendants, getTextContent, type Element } from './html-parser.js';

const headerSchema = z.object({ format: z.int(), version: z.string().check(z.regex(/^\d+\.\d+\.\d+[\w.+-]{0,40}$/)) });

const formatOneSchema = z.extend(headerSchema, {
  format: z.literal(1),
  edited: z.boolean(),
  source: z.string(),
  imports: z.array(z.object({ name: z.string(), source: z.string() })),
  questions: z.array(
    z.object({ ruleset: z.string(), seeds: z.array(z.number()), results: z.array(z.record(z.string(), z.nullable(z.number()))) }),
  ),
});

export function readRecord(page: Element): ReportRecord {
  const recordElement = findDescendants(page, 'script').find(script => getAttribute(script, 'id') === recordId);
  if (!recordElement) throw new FileError('This is not a wcalc report, or it is truncated. Only the .html form can be verified.');
  let data: unknown;
  try {
    data = JSON.parse(getTextContent(recordElement));
  } catch {
    throw new FileError('The embedded data is invalid or truncated JSON.');
  }
  const header = headerSchema.safeParse(data).data;
  if (header && header.format > recordFormat)
    throw new FileError(
      `This report has format ${header.format}, from wcalc ${header.version}. Verify it with that release or a later one.`,
    );
  const record = formatOneSchema.safeParse(data);
  if (!record.success)
    throw new FileError(`The embedded data has an invalid value at \`${record.error.issues[0].path.join('.')}\`.`);
  return record.data;
}
