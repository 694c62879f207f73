// Shared among our own packages. Anything here may change in any release.
export { hashText, mix, Random, toFraction } from "./random.js";
