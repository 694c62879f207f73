import type { Plugin } from "vite";

/** The package's own entry prints errors to the console and guesses its binary's address. Its factory takes both. */
export function glslangFactory(): Plugin {
  return {
    name: "glslang-factory",
    transform: {
      filter: { id: /web-devel\/glslang\.js/ },
      handler: (code: string): string => `${code.slice(0, code.indexOf("if (typeof exports ==="))}export { Module };`,
    },
  };
}
