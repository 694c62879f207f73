import { useScratchFolder } from "./scratch.js";
import { provideTools } from "./tools.js";

/** Runs once before the tests, which inherit its environment. */
export default function setup(): () => void {
  provideTools();
  return useScratchFolder();
}
