/** Less input than this is optimized before the engine's optimizing compiler matters. */
const SHORT_RUN_BYTES: number = 128 << 10;

let bytesSeen: number = 0;

/**
 * Tunes V8 once a run has proved long. Doing so at every start would cost a small shader more than it could gain.
 *
 * With its usual appetite for inlining, V8 spends more time compiling the optimizer than the optimizer runs.
 */
export async function tuneEngineFor(bytes: number): Promise<void> {
  const wasShort = bytesSeen < SHORT_RUN_BYTES;
  bytesSeen += bytes;
  if (!wasShort || bytesSeen < SHORT_RUN_BYTES) return;
  const { setFlagsFromString } = await import("node:v8");
  setFlagsFromString("--max-inlined-bytecode-size-cumulative=200");
}
