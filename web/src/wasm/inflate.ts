import { concatenate } from "./parts.js";

/** Unpacks a part of the engine, which travels inside a script as a zlib stream in base64. */
export async function inflate(base64: string): Promise<Uint8Array<ArrayBuffer>> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  // A `Response` would collect the chunks too, but over several turns of the event loop: 20 ms more on a slow phone.
  const { readable, writable } = new DecompressionStream("deflate");
  const [reader, writer] = [readable.getReader(), writable.getWriter()];
  void writer.write(bytes);
  void writer.close();
  const chunks = [];
  for (let chunk; (chunk = (await reader.read()).value); ) chunks.push(chunk);
  return concatenate(chunks);
}
