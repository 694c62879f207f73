// Warms the bundle up on the example shaders, for a code cache that holds what most shaders need.
const { readdirSync } = require("node:fs");
const { devNull } = require("node:os");
const { join } = require("node:path");
const { saveCodeCache } = require("../bin/code-cache.cjs");
const program = require("../bin/spirvana.cjs");

const examples = join(__dirname, "..", "..", "..", "examples");
const flags = ["-O", ...process.argv.slice(2)];

saveCodeCache(program, async () => {
  for (const name of readdirSync(examples).filter((file) => file.endsWith(".spv"))) {
    if (!process.exitCode) await program.bundle.main([...flags, join(examples, name), "-o", devNull]);
  }
});
