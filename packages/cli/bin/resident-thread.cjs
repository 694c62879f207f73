const { saveCodeCache } = require("./code-cache.cjs");
const program = require("./spirvana.cjs");

/** A thread starts because commands are waiting, so by then it has compiled what they need. */
const WARM_AFTER_MILLISECONDS = 1000;

program.bundle.takeOrders();
if (program.lacksCache)
  saveCodeCache(program, () => require("node:timers/promises").setTimeout(WARM_AFTER_MILLISECONDS));
