// Warms the bundle up on the example shaders, for a code cache that holds what most shaders need.
const { readdirSync } = require("node:fs");
const { devNull } = require("node:os");
const { join } = require("node:path");
const { saveCodeCache } = require("../bin/code-cache.cjs");
const program = require("../bin/spirvana.cjs");

const examples = join(__dirname, "..", "..", "..", "examples");
// Each start pays for all that the cache holds, so only a long run's, which the resident process uses, has the validator.
const flags = process.env.SPIRVANA_PARENT === undefined ? ["-O"] : ["-O", "--validate"];

saveCodeCache(program, async () => {
  for (const name of readdirSync(examples).filter((file) => file.endsWith(".spv"))) {
    if (!process.exitCode) await program.bundle.main([...flags, join(examples, name), "-o", devNull]);
  }
});
