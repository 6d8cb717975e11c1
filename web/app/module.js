// The core, as a function from a request to its answer.

/**
 * @param {BufferSource} bytes
 * @param {(progress: string) => boolean} report Says whether a long job is to go on.
 * @returns {Promise<(request: object) => string>} The answer is JSON.
 */
export async function instantiate(bytes, report) {
  const decoder = new TextDecoder();
  /** @type {(start: number, length: number) => Uint8Array} */
  const bytesAt = (start, length) => new Uint8Array(core.memory.buffer, start >>> 0, length >>> 0);
  const page = {
    now: () => performance.now(),
    /** @type {(start: number, length: number) => boolean} */
    progress: (start, length) => report(decoder.decode(bytesAt(start, length))),
  };
  const { instance } = await WebAssembly.instantiate(bytes, { page });
  const core =
    /** @type {{memory: WebAssembly.Memory, plyground_buffer: (length: number) => number, plyground_ask: () => number}} */ (
      instance.exports
    );
  return (request) => {
    const asked = new TextEncoder().encode(
      JSON.stringify(request, (_, value) => (typeof value === "string" ? value.replace(/\p{Cs}/gu, "\ufffd") : value)),
    );
    bytesAt(core.plyground_buffer(asked.length), asked.length).set(asked);
    const length = core.plyground_ask();
    return decoder.decode(bytesAt(core.plyground_buffer(length), length));
  };
}
