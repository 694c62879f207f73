// V8 compiles a function at its first call, so the cache is saved after optimizing the example shaders.
const { readdirSync, writeFileSync } = require("node:fs");
const { devNull } = require("node:os");
const { join } = require("node:path");
const { bundle, script, cacheFile } = require("../bin/load.cjs");

const examples = join(__dirname, "..", "..", "..", "examples");

(async () => {
  for (const name of readdirSync(examples).filter((file) => file.endsWith(".spv"))) {
    await bundle.main(["-O", join(examples, name), "-o", devNull]);
    if (process.exitCode) return;
  }
  writeFileSync(cacheFile, script.createCachedData());
})();
