// What an address's fragment can hold: the document of a self-contained link, or the key of a draft.
import { notify } from "./core/overlay";
import type { Document } from "./protocol.gen";

const fragmentPrefix = "#z=";
const draftPrefix = "#open=";

export function draftAddress(key: string): string {
  return `/${draftPrefix}${key}`;
}

export function draftInFragment(): string | undefined {
  return location.hash.startsWith(draftPrefix) ? location.hash.slice(draftPrefix.length) : undefined;
}

export function bytesOf(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/** A link that holds the whole document. Browsers do not send a fragment to the server. */
export async function selfContainedLink(document: Document): Promise<string> {
  const packed = new Blob([JSON.stringify(document)]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `${location.origin}/${fragmentPrefix}${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

export async function fromFragment(): Promise<Document | undefined> {
  if (!location.hash.startsWith(fragmentPrefix)) return undefined;
  try {
    const bytes = bytesOf(location.hash.slice(fragmentPrefix.length).replaceAll("-", "+").replaceAll("_", "/"));
    const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    const document = (await new Response(unpacked).json()) as Document;
    const texts = [document.source, document.pipeline ?? "", document.patterns ?? ""];
    if (texts.every((text) => typeof text === "string")) return document;
  } catch {
    // reported below
  }
  notify("This link is damaged. Check that all of it was copied.");
  return undefined;
}
