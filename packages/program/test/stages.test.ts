import { assemble } from "@spirvana/ir";
import type { OptimizeOptions } from "@spirvana/passes";
import { describe, expect, test } from "vitest";
import { optimizeStages } from "../src/index.js";
import { main, TYPES, validText } from "./modules.js";
import { colours } from "./pipeline.js";

const MODES: Record<string, string[]> = {
  Fragment: ["OriginUpperLeft"],
  TessellationControl: ["OutputVertices 3"],
  TessellationEvaluation: ["Triangles"],
  Geometry: ["Triangles", "OutputPoints", "OutputVertices 2", "Invocations 1"],
};

/** Each variable is `NAME Input|Output TYPE DECORATION, ...`. */
function stage(
  model: string,
  variables: string[],
  body: string,
  { notes = "", globals = "", modes = MODES[model] ?? [] } = {},
) {
  const parsed = variables.map((line) => /(\w+) (\w+) (\w+) (.*)/.exec(line)?.slice(1) as string[]);
  const lines = (make: (parts: string[]) => string | string[]) => parsed.flatMap(make).join("\n");
  const capabilities = ["Geometry", "Tessellation", "SampleRateShading", "TransformFeedback"];
  const source = `${capabilities.map((name) => `OpCapability ${name}`).join("\n")}
    OpMemoryModel Logical GLSL450
    OpEntryPoint ${model} %main "main" ${lines(([name]) => `%${name}`)}
    ${modes.map((mode) => `OpExecutionMode %main ${mode}`).join("\n")}
    ${lines(([name]) => `OpName %${name} "${name}"`)}
    ${lines(([name, , , notes]) => notes.split(", ").map((note) => `OpDecorate %${name} ${note}`))}
    ${notes}
    ${TYPES}
    %floats = OpTypeArray %float %i3
    %in = OpTypePointer Input %float
    %out = OpTypePointer Output %float
    ${globals}
    ${lines(([name, storage, type]) => `%to_${name} = OpTypePointer ${storage} %${type}\n%${name} = OpVariable %to_${name} ${storage}`)}
    ${main(body)}`;
  return { name: model, binary: assemble(source, { version: 0x10300 }) };
}

type Stage = ReturnType<typeof stage>;
const texts = (stages: Stage[], options?: OptimizeOptions) =>
  optimizeStages(stages, options).map(({ binary }) => validText(binary));
const declared = (text: string) => Array.from(text.matchAll(/%(\w+) = OpVariable/g), ([, name]) => name).join(" ");

/** `%x` is an attribute, and `%y` its square. */
const vertex = (body: string, [a, b] = ["", ""], more = {}) =>
  stage(
    "Vertex",
    ["source Input float Location 0", `a Output float Location 0${a}`, `b Output float Location 1${b}`],
    `%x = OpLoad %float %source\n%y = OpFMul %float %x %x\n${body}`,
    more,
  );
const fragment = (reads: string, [a, b] = ["", ""]) =>
  stage(
    "Fragment",
    [`a Input float Location 0${a}`, `b Input float Location 1${b}`, "colour Output vec2 Location 0"],
    `%x = OpLoad %float %${reads[0]}\n%y = OpLoad %float %${reads[1]}\n%z = OpCompositeConstruct %vec2 %x %y\nOpStore %colour %z`,
  );

const DISTINCT = "OpStore %a %x\nOpStore %b %y";
const CONSTANT = "OpStore %a %two\nOpStore %b %y";
const SAME = "OpStore %a %y\nOpStore %b %y";
const sometimes = (then: string) => `%less = OpFOrdLessThan %bool %x %one\nOpSelectionMerge %end None
  OpBranchConditional %less %then %end\n%then = OpLabel\n${then}\nOpBranch %end\n%end = OpLabel`;
const XFB = ", XfbBuffer 0, XfbStride 4, Offset 0";

describe("a vertex and a fragment stage", () => {
  test.each<[string, Stage, Stage, string]>([
    ["outputs that are read stay", vertex(DISTINCT), fragment("ab"), "a b"],
    ["an unread one goes", vertex(DISTINCT), fragment("bb"), "b"],
    [
      "so does one that is read back",
      vertex(`OpStore %a %x\n${sometimes("OpStore %a %y")}\n%z = OpLoad %float %a\nOpStore %b %z`),
      fragment("bb"),
      "b",
    ],
    ["but not one that is captured", vertex(DISTINCT, [XFB, ""], { modes: ["Xfb"] }), fragment("bb"), "a b"],
    ["nor one whose input turns on sample shading", vertex(DISTINCT), fragment("bb", [", Sample", ""]), "a b"],
    ["a constant is passed on", vertex(CONSTANT), fragment("ab"), "b"],
    ["but not one of two", vertex(`${CONSTANT}\n${sometimes("OpStore %a %one")}`), fragment("ab"), "a b"],
    ["nor an invariant one", vertex(CONSTANT, [", Invariant", ""]), fragment("ab"), "a b"],
    ["nor one that is read per sample", vertex(CONSTANT), fragment("ab", [", Sample", ""]), "a b"],
    [
      "nor a specialization constant",
      vertex("OpStore %a %k\nOpStore %b %y", undefined, { globals: "%k = OpSpecConstant %float 2" }),
      fragment("ab"),
      "a b",
    ],
    [
      "nor an infinity that is interpolated",
      vertex("OpStore %a %k\nOpStore %b %y", undefined, { globals: "%k = OpConstant %float 0x1p+128" }),
      fragment("ab"),
      "a b",
    ],
    ["a duplicate is passed on", vertex(SAME), fragment("ab"), "a"],
    ["but not one that may be changed", vertex(`${SAME}\n${sometimes("OpStore %b %x")}`), fragment("ab"), "a b"],
    ["nor one that is interpolated otherwise", vertex(SAME), fragment("ab", ["", ", Flat"]), "a b"],
    ["nor one of another precision", vertex(SAME, [", RelaxedPrecision", ""]), fragment("ab"), "a b"],
  ])("%s", (_, first, second, outputs) => {
    const results = optimizeStages([first, second]).map(({ binary }) => binary);
    expect(declared(validText(results[0]))).toBe(`source ${outputs}`);
    validText(results[1]);
    for (const seed of [1, 2, 3]) expect(colours(results, seed)).toEqual(colours([first.binary, second.binary], seed));
  });

  test("the code behind an output goes with it, whatever the order of the stages", () => {
    expect(texts([fragment("aa"), vertex(DISTINCT)])[1]).not.toMatch(/OpFMul/);
  });

  test("with exact floats only a flat constant is passed on", () => {
    expect(declared(texts([vertex(CONSTANT), fragment("ab")], { float: "exact" })[0])).toBe("source a b");
    expect(declared(texts([vertex(CONSTANT), fragment("ab", [", Flat", ""])], { float: "exact" })[0])).toBe("source b");
  });

  test("a value is passed on once it is fixed, and only one that no stage has is warned of", () => {
    const constant = { notes: "OpDecorate %k SpecId 5", globals: "%k = OpSpecConstant %float 2" };
    const open = vertex("OpStore %a %k\nOpStore %b %y", undefined, constant);
    const results = optimizeStages([fragment("ab"), open], { specialize: { 5: 3, 6: 1 } });
    expect(declared(validText(results[1].binary))).toBe("source b");
    expect(results.flatMap(({ warnings }) => warnings)).toEqual(["there is no specialization constant 6"]);
  });

  test("a preserved interface loses only stores", () => {
    const [text] = texts([vertex(DISTINCT), fragment("aa")], { preserveInterface: true });
    expect([declared(text), text.match(/OpStore/g)?.length]).toEqual(["source a b", 1]);
  });

  test("components of one location are told apart, and an array's elements too", () => {
    const producer = stage(
      "Vertex",
      [
        "source Input float Location 0",
        "low Output float Location 0",
        "high Output float Location 0, Component 1",
        "row Output floats Location 1",
      ],
      `%x = OpLoad %float %source\nOpStore %low %x\n%y = OpFNegate %float %x\nOpStore %high %y\n%z = OpFMul %float %x %x
      %first = OpAccessChain %out %row %i0\nOpStore %first %z\n%last = OpAccessChain %out %row %i2\nOpStore %last %x`,
    );
    const consumer = stage(
      "Fragment",
      ["high Input float Location 0, Component 1", "row Input floats Location 1", "colour Output float Location 0"],
      "%x = OpLoad %float %high\n%last = OpAccessChain %in %row %i2\n%y = OpLoad %float %last\n%z = OpFAdd %float %x %y\nOpStore %colour %z",
    );
    const [text] = texts([producer, consumer]);
    expect([declared(text), text.match(/OpFMul|OpFNegate/g)]).toEqual(["source high row", ["OpFNegate"]]);
  });
});

describe("longer pipelines", () => {
  const first = (name: string) => `%${name}0 = OpAccessChain %in %${name} %i0\n%${name}x = OpLoad %float %${name}0`;
  const INPUTS = ["a Input floats Location 0", "b Input floats Location 1"];
  const geometry = (body: string) =>
    stage(
      "Geometry",
      [
        "p Input floats Location 0",
        "q Input floats Location 1",
        "a Output float Location 0",
        "b Output float Location 1",
      ],
      `${first("p")}\n${first("q")}\n${body}`,
    );

  test("what one stage stops writing, the one before it stops too", () => {
    const stages = [vertex(DISTINCT), geometry("OpStore %a %px\nOpStore %b %qx\nOpEmitVertex"), fragment("aa")];
    expect(texts(stages).map(declared)).toEqual(["source a", "p a", "a colour"]);
  });

  test("outputs are duplicates only if they are at each vertex", () => {
    const inputs = (body: string) => declared(texts([geometry(body), fragment("ab")])[1]);
    expect(inputs("OpStore %a %px\nOpStore %b %px\nOpEmitVertex\nOpStore %a %qx\nOpStore %b %qx\nOpEmitVertex")).toBe(
      "a colour",
    );
    expect(inputs("OpStore %a %px\nOpStore %b %px\nOpStore %a %qx\nOpEmitVertex\nOpStore %b %qx\nOpEmitVertex")).toBe(
      "a b colour",
    );
  });

  test.each([
    [
      "stays while another invocation reads it",
      "%other = OpAccessChain %out %shared %i1\n%y = OpLoad %float %other\nOpStore %sum %y",
      "a id shared sum",
    ],
    ["goes otherwise", "OpStore %sum %ax", "a sum"],
  ])("a control stage's output %s", (_, rest, variables) => {
    const control = stage(
      "TessellationControl",
      [
        ...INPUTS,
        "id Input int BuiltIn InvocationId",
        "shared Output floats Location 0",
        "sum Output float Location 1, Patch",
      ],
      `${first("a")}\n%me = OpLoad %int %id\n%mine = OpAccessChain %out %shared %me\nOpStore %mine %ax\nOpControlBarrier %i2 %i4 %i0\n${rest}`,
    );
    const evaluation = stage(
      "TessellationEvaluation",
      ["sum Input float Location 1, Patch", "c Output float Location 0"],
      "%x = OpLoad %float %sum\nOpStore %c %x",
    );
    expect(texts([vertex(DISTINCT), control, evaluation]).map(declared)).toEqual(["source a", variables, "sum c"]);
  });

  test("nothing is passed into a stage with an invariant output", () => {
    const evaluation = (notes: string) =>
      stage(
        "Geometry",
        [...INPUTS, `c Output float Location 0${notes}`],
        `${first("a")}\nOpStore %c %ax\nOpEmitVertex`,
      );
    expect(declared(texts([vertex(CONSTANT), evaluation("")])[1])).toBe("c");
    expect(declared(texts([vertex(CONSTANT), evaluation(", Invariant")])[1])).toBe("a c");
  });
});

describe("stages that do not match", () => {
  const reader = (variable: string, type: string) =>
    stage("Fragment", [`v Input ${type} ${variable}`], `%x = OpLoad %${type} %v`);

  test.each([
    [reader("Location 1", "vec2"), "location 1: Vertex writes f32 (b), but Fragment reads vec2<f32> (v)"],
    [reader("Location 0, Flat", "int"), "location 0: Vertex writes f32 (a), but Fragment reads i32 (v)"],
    [reader("Location 0", "floats"), "location 2: Vertex writes nothing, but Fragment reads f32 in f32[3] (v)"],
    [vertex(SAME), "Vertex (Vertex) cannot follow Vertex (Vertex) in one pipeline"],
    [stage("TessellationEvaluation", [], ""), "cannot follow"],
    [stage("GLCompute", [], ""), "is no stage of a graphics pipeline"],
  ])("are refused: %#", (second, message) => {
    expect(() => optimizeStages([vertex(DISTINCT), second])).toThrow(message);
  });

  test("an input that is never read may have no output, but not one of another type", () => {
    const idle = (location: number) => [vertex(DISTINCT), stage("Fragment", [`v Input vec4 Location ${location}`], "")];
    expect(texts(idle(2)).map(declared)).toEqual(["", ""]);
    expect(() => texts(idle(0))).toThrow("location 0: Vertex writes f32 (a), but Fragment reads vec4<f32> (v)");
  });

  test("an input inside a wider output is told of that output", () => {
    const wide = stage("Vertex", ["w Output vec4 Location 0"], "");
    expect(() => texts([wide, reader("Location 0, Component 1", "float")])).toThrow(
      "location 0, component 1: Vertex writes vec4<f32> (w) from component 0, but Fragment reads f32 (v)",
    );
  });
});
