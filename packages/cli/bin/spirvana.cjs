#!/usr/bin/env node
// Loads the bundle with the bytecode that the build saved, which spares each start parsing and compiling it.
const { readFileSync } = require("node:fs");
const { join } = require("node:path");
const { Script } = require("node:vm");
const { crc32 } = require("node:zlib");
const { loadCodeCache, saveCodeCache } = require("./code-cache.cjs");

const folder = join(__dirname, "..", "dist");
const filename = join(folder, "spirvana.cjs");
// V8 refuses a cache that was made under other flags, and a long run starts afresh with flags of its own.
const isLongRun = process.env.SPIRVANA_PARENT !== undefined;
// The number of threads is Node's own setting, and differs from one machine to the next.
const engineFlags = process.execArgv.filter((flag) => !flag.startsWith("--v8-pool-size="));
const flags = isLongRun ? `-${crc32(engineFlags.join())}` : "";
const cacheFile = join(folder, `spirvana-${process.version}-${process.platform}-${process.arch}${flags}.cache`);
const source = readFileSync(filename);
const sourceSum = crc32(source);
const cachedData = loadCodeCache(cacheFile, sourceSum);

// The bundle is one function, in ASCII, so its text needs neither wrapping nor decoding.
const script = new Script(source.toString("latin1"), { filename, cachedData });
const loaded = {};
script.runInThisContext()(loaded, require, filename, folder);
// Another Node than the build's has no cache. One that was made under the user's own flags would serve no other run.
const lacksCache = !cachedData && !process.env.NODE_OPTIONS && (isLongRun || process.execArgv.length === 0);
module.exports = { bundle: loaded.exports, script, sourceSum, cacheFile, lacksCache };

if (require.main === module) {
  const argv = process.argv.slice(2);
  const run = () => loaded.exports.main(argv);
  // All is written by then, and taking the heap apart would only cost time.
  process.once("beforeExit", () => process.exit());
  // The first optimization leaves a cache for the next.
  if (lacksCache && argv.some((flag) => /^-Os?$/.test(flag))) saveCodeCache(module.exports, run);
  else run();
}
