// Encodes a script in a URL fragment, which browsers do not send to servers. Existing links must remain decodable.
import { limits } from '../base/limits.js';

const fragmentPrefix = '#script=';

/** Encodes `source` as base64url of zlib data. The zlib checksum detects truncated links. */
export async function encodeFragment(source: string): Promise<string> {
  const compressed = await new Response(new Blob([source]).stream().pipeThrough(new CompressionStream('deflate'))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(compressed), byte => String.fromCharCode(byte)).join(''));
  return fragmentPrefix + base64.replace(/\+/g, '-').replace(/\//g, '_').replace(/=/g, '');
}

/** Inflates base64-encoded zlib data. */
export function decompressBase64(base64: string): ReadableStream<Uint8Array<ArrayBuffer>> {
  const compressed = Uint8Array.from(atob(base64), character => character.charCodeAt(0));
  return new Blob([compressed]).stream().pipeThrough(new DecompressionStream('deflate'));
}

/** Returns undefined if `fragment` lacks the script prefix. Throws if it is corrupt or exceeds the source length limit. */
export async function decodeFragment(fragment: string): Promise<string | undefined> {
  if (!fragment.startsWith(fragmentPrefix)) return undefined;
  let source = '';
  try {
    const base64 = fragment.slice(fragmentPrefix.length).replace(/-/g, '+').replace(/_/g, '/');
    const reader = decompressBase64(base64).pipeThrough(new TextDecoderStream()).getReader();
    while (source.length <= limits.sourceLength) {
      const { done, value } = await reader.read();
      if (done) return source;
      source += value;
    }
  } catch {
    throw new Error('The script in this link is corrupt or truncated, so it was not opened.');
  }
  throw new Error('The script in this link exceeds the limit of 1,000,000 characters, so it was not opened.');
}
