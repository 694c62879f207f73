// Warms the bundle up on the example shaders, for a code cache that holds what most shaders need.
const { readdirSync } = require("node:fs");
const { devNull } = require("node:os");
const { join } = require("node:path");
const { setFlagsFromString } = require("node:v8");
const { saveCodeCache } = require("../bin/code-cache.cjs");
const program = require("../bin/spirvana.cjs");

const examples = join(__dirname, "..", "..", "..", "examples");

saveCodeCache(program, async () => {
  // The cache remembers which functions got machine code here, and would have every start compile them again.
  setFlagsFromString("--no-sparkplug");
  for (const name of readdirSync(examples).filter((file) => file.endsWith(".spv"))) {
    if (!process.exitCode) await program.bundle.main(["-O", "--validate", join(examples, name), "-o", devNull]);
  }
  setFlagsFromString("--sparkplug");
});
