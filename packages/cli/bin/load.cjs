// Loads the bundle with the bytecode that the build saved, which spares each start parsing and compiling it.
const { existsSync, readFileSync } = require("node:fs");
const { join } = require("node:path");
const { Script } = require("node:vm");

const folder = join(__dirname, "..", "dist");
const filename = join(folder, "spirvana.cjs");
const cacheFile = join(folder, `spirvana-${process.version}-${process.platform}-${process.arch}.cache`);

const source = `(function (module, require, __filename, __dirname) {${readFileSync(filename, "utf8")}\n})`;
const script = new Script(source, {
  filename,
  cachedData: existsSync(cacheFile) ? readFileSync(cacheFile) : undefined,
});
const loaded = {};
script.runInThisContext()(loaded, require, filename, folder);

module.exports = { bundle: loaded.exports, script, cacheFile };
