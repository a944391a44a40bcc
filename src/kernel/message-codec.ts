// Encodes and decodes the Jupyter wire protocol: HMAC-signed, multipart ZeroMQ messages.
import { createHmac, randomUUID, timingSafeEqual } from 'node:crypto';

export const protocolVersion = '5.3';

export type Content = Record<string, unknown>;

export interface Request<C = Content> {
  /** The ZeroMQ routing frames that address the reply. */
  readonly identities: readonly Buffer[];
  readonly header: { readonly msg_type: string };
  readonly content: C;
}

const delimiter = Buffer.from('<IDS|MSG>');

export class MessageCodec {
  private readonly session = randomUUID();

  /** An empty `key` disables signing. */
  constructor(
    private readonly key: string,
    private readonly algorithm: string,
  ) {}

  /** Returns undefined for a malformed message or an invalid signature. The signature is verified before any JSON is parsed. */
  decode(frames: readonly Buffer[]): Request | undefined {
    const delimiterIndex = frames.findIndex(frame => frame.equals(delimiter));
    const [signature, ...parts] = frames.slice(delimiterIndex + 1, delimiterIndex + 6);
    if (delimiterIndex < 0 || parts.length < 4 || !this.verifySignature(signature, parts)) return undefined;
    try {
      const [header, , , content] = parts.map(part => JSON.parse(part.toString()));
      const isWellFormed = typeof header.msg_type === 'string' && typeof content === 'object' && content !== null;
      return isWellFormed ? { identities: frames.slice(0, delimiterIndex), header, content } : undefined;
    } catch {
      return undefined;
    }
  }

  encode(route: readonly (Buffer | string)[], type: string, content: object, parent: object): (Buffer | string)[] {
    const header = {
      msg_id: randomUUID(),
      session: this.session,
      username: 'wcalc',
      date: new Date().toISOString(),
      msg_type: type,
      version: protocolVersion,
    };
    const parts = [header, parent, {}, content].map(part => Buffer.from(JSON.stringify(part)));
    return [...route, delimiter, this.computeSignature(parts), ...parts];
  }

  private computeSignature(parts: readonly Buffer[]): string {
    return this.key && parts.reduce((hmac, part) => hmac.update(part), createHmac(this.algorithm, this.key)).digest('hex');
  }

  private verifySignature(signature: Buffer, parts: readonly Buffer[]): boolean {
    const expected = Buffer.from(this.computeSignature(parts));
    return this.key === '' || (signature.length === expected.length && timingSafeEqual(signature, expected));
  }
}
