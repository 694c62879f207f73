// V8 checks neither that a code cache is whole nor, its length aside, that it belongs to the source. So the file begins
// with a checksum of the source and the cache together.
const { readFileSync, renameSync, rmSync, writeFileSync } = require("node:fs");
const { crc32 } = require("node:zlib");

const CHECKSUM_BYTES = 4;

/** The saved bytecode, unless it cannot be read, is damaged or is that of another source. */
exports.loadCodeCache = (cacheFile, sourceSum) => {
  try {
    const file = readFileSync(cacheFile);
    const data = file.subarray(CHECKSUM_BYTES);
    return file.readUInt32LE() === crc32(data, sourceSum) ? data : undefined;
  } catch {
    return undefined;
  }
};

/** Saves the bytecode that `work` needed, since V8 compiles a function only at its first call. */
exports.saveCodeCache = async ({ script, sourceSum, cacheFile }, work) => {
  await work();
  if (process.exitCode) return;
  const data = script.createCachedData();
  const file = Buffer.concat([Buffer.alloc(CHECKSUM_BYTES), data]);
  file.writeUInt32LE(crc32(data, sourceSum));
  const temporary = `${cacheFile}.${process.pid}`;
  try {
    writeFileSync(temporary, file);
    renameSync(temporary, cacheFile);
  } catch {
    // An installation that is read-only works without.
    rmSync(temporary, { force: true });
  }
};
