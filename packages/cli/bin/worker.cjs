module.exports = require("./spirvana.cjs").bundle.perform;
