/**
 * The grammar's enums are `const` so that our packages compile them to literals. Users who compile with
 * `isolatedModules` cannot import such declarations, so the published ones are plain enums.
 */
import { readFileSync, writeFileSync } from "node:fs";

const declarations: URL = new URL("../dist/grammar/generated/enums.d.ts", import.meta.url);
writeFileSync(declarations, readFileSync(declarations, "utf8").replaceAll("declare const enum", "declare enum"));
