// `run` with a user's data files.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { dump, parse } from "npyjs";
import { PNG } from "pngjs";
import { describe, expect, test } from "vitest";
import { LOCAL_INDEX, shader, variable } from "../../interp/test/shaders.js";
import { exampleBytes, scratch, spirvana } from "./harness.js";

const kernel = (body: string) =>
  shader(`%me = OpLoad %uint %index\n%at = OpAccessChain %to_float %list %u0 %me\n${body}`, {
    modes: "LocalSize 4 1 1",
    decorations: `${LOCAL_INDEX.decorations}; %List Block; member %List 0 Offset 0; %reals ArrayStride 4
      %list DescriptorSet 0; %list Binding 1`,
    globals: `${LOCAL_INDEX.globals}\n%reals = OpTypeRuntimeArray %float\n%List = OpTypeStruct %reals
      ${variable("list", "StorageBuffer", "%List")}`,
  });

const npy = (...numbers: number[]) => new Uint8Array(dump(Float32Array.from(numbers), [numbers.length]));

function png(width: number, height: number, pixel: (index: number) => number[]) {
  const picture = new PNG({ width, height });
  picture.data.set(Array.from({ length: width * height }, (_, index) => pixel(index)).flat());
  return PNG.sync.write(picture);
}

const FILES = {
  "square.spv": kernel("OpLine %file 8 0\n%x = OpLoad %float %at\n%r = OpFMul %float %x %x\nOpStore %at %r"),
  "racing.spv": kernel("OpLine %file 3 0\nput u 0 %me"),
  "histogram.spv": exampleBytes("histogram"),
  "lighting.spv": exampleBytes("lighting"),
  "in.npy": npy(1, 2, 3, 4),
  "in.bin": new Uint8Array(Float32Array.of(1, 2, 3, 4).buffer),
  "squares.npy": npy(1, 4, 9, 16),
  "start.npy": npy(0, 0),
  "zeros.npy": npy(0, 0, 0, 0),
  "earlier.json": '{ "version": 1, "status": "finished", "outputs": { "list": [[1, 4, 9, 16]] } }',
  "chosen.json": '{ "list": [[1, 4, 9, 16]] }',
  "leaky.spv": kernel("%x = OpLoad %float %at\n%r = OpFMul %float %x %x\nOpStore %at %r\nput u %me %me"),
  "near.npy": npy(1, 4, 9.001, 16),
  "short.npy": npy(1, 2, 3, 4).subarray(0, -4),
  "data/inputs.json": '{ "version": 1, "values": { "list": "../in.npy" } }',
  "halves.png": png(4, 4, (index) => (index < 6 ? [0, 0, 0, 255] : [255, 255, 255, 255])),
  "text.png": "not a picture, though it is long enough to be one",
};

function inFolder() {
  const cwd = scratch(FILES);
  return {
    command: (line: string) => spirvana(`run ${line}`.split(" "), { cwd }),
    read: (name: string) => new Uint8Array(readFileSync(join(cwd, name))),
  };
}

test.each(["--bind list=in.npy", "--bind list=in.bin", "--input data/inputs.json"])("%s fills a buffer", (flag) => {
  const { command, read } = inFolder();
  expect(command(`square.spv ${flag} --save list=out.npy --save list=out.bin`)).toMatchObject({
    status: 0,
    stderr: "",
  });
  expect([...(parse(read("out.npy").buffer).data as Float32Array)]).toEqual([1, 4, 9, 16]);
  expect([...new Float32Array(read("out.bin").buffer)]).toEqual([1, 4, 9, 16]);
});

test("a PNG fills a storage image", () => {
  const { command, read } = inFolder();
  expect(command("histogram.spv --bind frame=halves.png --save histogram=out.bin").status).toBe(0);
  const counts = [...new Uint32Array(read("out.bin").buffer)];
  expect([counts[0], counts.filter(Boolean)]).toEqual([6, [6, 10]]);
});

test("a fragment shader is drawn into a PNG, which a later drawing is held against", () => {
  const { command, read } = inFolder();
  const drawing = "lighting.spv --draw 6x4 --bind albedoMap=halves.png";
  expect(command(`${drawing} -o out.png`).status).toBe(0);
  expect(PNG.sync.read(Buffer.from(read("out.png")))).toMatchObject({ width: 6, height: 4 });
  expect(command(`${drawing} --expect out.png`).status).toBe(0);
  expect(command(`${drawing} --sampler albedoMap=nearest --expect out.png`)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/not as expected.*\n.*\[\d, \d\]\.[rgb]: expected \d+, found \d+/),
  });
});

describe("--expect", () => {
  test.each([
    ["list=squares.npy", 0, /^$/],
    ["list=near.npy", 1, /not as expected in 1 of 4 values:\n {2}list\S*\[2\]: expected 9\.001, found 9\n$/],
    ["list=near.npy --tolerance 1e-3", 0, /^$/],
    ["squares.npy", 2, /--expect NAME=squares\.npy/],
  ])("%s ends with %i", (flags, status, message) => {
    expect(inFolder().command(`square.spv --bind list=in.npy --expect ${flags}`)).toMatchObject({
      status,
      stderr: expect.stringMatching(message),
    });
  });

  test("fails where the file ends before what the shader writes", () => {
    const { command } = inFolder();
    expect(command("square.spv --expect list=start.npy")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("list: expected no more elements"),
    });
    expect(command("square.spv --expect list=zeros.npy").status).toBe(0);
  });

  test("of an earlier run fails on a further output, and one of chosen values does not", () => {
    const { command } = inFolder();
    const lines = ["square.spv --expect earlier", "leaky.spv --expect earlier", "leaky.spv --expect chosen"];
    expect(lines.map((line) => command(`${line}.json --bind list=in.npy`).status)).toEqual([0, 1, 0]);
  });
});

test("a race is a warning, and with --strict a failure", () => {
  const { command } = inFolder();
  expect(command("racing.spv")).toMatchObject({ status: 0, stderr: expect.stringMatching(/data race.*test\.glsl:3/) });
  expect(command("racing.spv --strict").status).toBe(1);
  expect(command("square.spv --bind list=in.npy --strict").status).toBe(0);
});

test("--trace prints one invocation's values beside the JSON", () => {
  const { stdout, stderr } = inFolder().command("square.spv --bind list=in.npy --trace 2");
  expect(stderr).toMatch(/^test\.glsl:8: list\S*\[2\] = 9$/m);
  expect(stderr).not.toContain("= 16");
  expect(JSON.parse(stdout).status).toBe("finished");
});

test("many events are only counted, unless they are asked for", () => {
  const { command } = inFolder();
  const [few, all] = ["", " --events"].map((flag) => JSON.parse(command(`histogram.spv${flag}`).stdout));
  const total = Object.values<number>(few.eventCounts).reduce((sum, count) => sum + count);
  expect([few.events, all.events.length]).toEqual([undefined, total]);
});

test.each([
  ["square.spv --bind list=short.npy", 1, /short\.npy: cannot read/],
  ["square.spv --bind lsit=in.npy", 1, /lsit.*list/],
  ["histogram.spv --bind frame=text.png", 1, /text\.png: .*not a PNG/],
  ["square.spv --save list=square.spv", 2, /--save/],
  ["square.spv --save list=near.npy --expect list=near.npy", 2, /written over near\.npy/],
  ["square.spv --save list=out.npy --save data=out.npy", 2, /written over out\.npy/],
  ["square.spv --input data/inputs.json --save list=data/inputs.json", 2, /written over/],
  ["square.spv --sampler list=nearest", 1, /list is no image or sampler/],
  ["square.spv --draw 4x4", 1, /only a fragment shader/],
  ["square.spv -o out.png", 2, /--draw/],
])("run %s ends with %i", (line, status, message) => {
  expect(inFolder().command(line)).toMatchObject({ status, stderr: expect.stringMatching(message) });
});
