const { randomUUID } = require("node:crypto");
const { renameSync, rmSync, writeFileSync } = require("node:fs");
const { cachedDataVersionTag } = require("node:v8");

/** Saves the bytecode that `work` needed, since V8 compiles a function only at its first call. */
module.exports = async function saveCodeCache({ script, cacheFile }, work) {
  const usualFlags = cachedDataVersionTag();
  await work();
  // V8 refuses a cache that was made under other flags, as those of a long run are.
  if (process.exitCode || cachedDataVersionTag() !== usualFlags) return;
  const temporary = `${cacheFile}.${randomUUID()}`;
  try {
    writeFileSync(temporary, script.createCachedData());
    renameSync(temporary, cacheFile);
  } catch {
    // An installation that is read-only works without.
    rmSync(temporary, { force: true });
  }
};
