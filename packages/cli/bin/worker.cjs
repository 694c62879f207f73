module.exports = require("./spirvana.cjs").bundle.produceAll;
