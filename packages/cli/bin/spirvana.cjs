#!/usr/bin/env node
// Loads the bundle with the bytecode that the build saved, which spares each start parsing and compiling it.
const { readFileSync } = require("node:fs");
const { join } = require("node:path");
const { Script } = require("node:vm");
const { loadCodeCache, saveCodeCache } = require("./code-cache.cjs");

const folder = join(__dirname, "..", "dist");
const filename = join(folder, "spirvana.cjs");
const cacheFile = join(folder, `spirvana-${process.version}-${process.platform}-${process.arch}.cache`);
const source = readFileSync(filename);
const cachedData = loadCodeCache(cacheFile, source);

// The bundle is one function, in ASCII, so its text needs neither wrapping nor decoding.
const script = new Script(source.toString("latin1"), { filename, cachedData });
const loaded = {};
script.runInThisContext()(loaded, require, filename, folder);
module.exports = { bundle: loaded.exports, script, source, cacheFile };

if (require.main === module) {
  const argv = process.argv.slice(2);
  const run = () => loaded.exports.main(argv);
  // All is written by then, and taking the heap apart would only cost time.
  process.once("beforeExit", () => process.exit());
  // Under another Node than the build's, or with a cache that is of no use, the first optimization leaves a cache for the next.
  const makesCache =
    !cachedData &&
    !process.env.NODE_OPTIONS &&
    process.execArgv.length === 0 &&
    argv.some((flag) => /^-Os?$/.test(flag));
  if (makesCache) saveCodeCache(module.exports, run);
  else run();
}
