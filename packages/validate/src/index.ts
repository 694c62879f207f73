export type { Finding } from "./findings/finding.js";
export type { SourceLine } from "./findings/listing.js";
export type { Limits, ValidateOptions } from "./options.js";
export { validate } from "./validate.js";
