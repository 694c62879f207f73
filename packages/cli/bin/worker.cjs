module.exports = require("./load.cjs").bundle.produceAll;
