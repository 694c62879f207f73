#!/usr/bin/env node
require("./load.cjs").bundle.main(process.argv.slice(2));
