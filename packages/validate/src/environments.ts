/** A client API, or none, at one of its versions. */
export interface Environment {
  readonly name: string;
  readonly api: "spv" | "vulkan" | "opengl" | "opencl";
  /** The API's own version: 12 for Vulkan 1.2. */
  readonly release: number;
  /** The newest SPIR-V that it takes, as a header's version word. */
  readonly version: number;
  readonly isEmbedded: boolean;
}

/** By the minor version of SPIR-V, from 1.0. */
const NAMES: readonly string[] = [
  "spv1.0 vulkan1.0 opengl4.0 opengl4.1 opengl4.2 opengl4.3 opengl4.5 " +
    "opencl1.2 opencl1.2embedded opencl2.0 opencl2.0embedded opencl2.1 opencl2.1embedded",
  "spv1.1",
  "spv1.2 opencl2.2 opencl2.2embedded",
  "spv1.3 vulkan1.1",
  "spv1.4 vulkan1.1spv1.4",
  "spv1.5 vulkan1.2",
  "spv1.6 vulkan1.3 vulkan1.4",
];

/** Every environment, under the name that `--target-env` gives it. */
export function environments(): Environment[] {
  return NAMES.flatMap((names, minor): Environment[] =>
    names.split(" ").map((name): Environment => {
      const [, api, major, point] = /^(\D+)(\d)\.(\d)/.exec(name) as string[];
      return {
        name,
        api: api as Environment["api"],
        release: Number(`${major}${point}`),
        version: 0x10000 | (minor << 8),
        isEmbedded: name.endsWith("embedded"),
      };
    }),
  );
}

let known: readonly Environment[] | undefined;

/** It throws a `RangeError` for a name that no environment has. */
export function environmentNamed(name: string): Environment {
  known ??= environments();
  const found = known.find((environment): boolean => environment.name === name);
  if (found === undefined) throw new RangeError(`there is no environment named '${name}'`);
  return found;
}

/** A header's version word as people write it. */
export function dotted(version: number): string {
  return `${version >>> 16}.${(version >>> 8) & 0xff}`;
}
