// The names that the tables use: x, y and z are any values, p and q booleans, and c, d and e constants.
import { constant, type Term, value } from "../language/terms.js";

export const x: Term = value("x");
export const y: Term = value("y");
export const z: Term = value("z");
export const p: Term = value("p");
export const q: Term = value("q");
export const c: Term = constant("c");
export const d: Term = constant("d");
export const e: Term = constant("e");
