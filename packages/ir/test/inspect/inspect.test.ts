import { describe, expect, test } from "vitest";
import { assemble, encode, flowGraphs, SpirvError, statistics, toGraphviz } from "../../src/index.js";
import { binaryOf, NESTED, shader, shaderText } from "../shader.js";

describe("statistics", () => {
  test("count every instruction once", () => {
    const bytes = binaryOf({ body: NESTED });
    const { classes, ...counts } = statistics(bytes);
    expect(counts).toMatchObject({ bytes: bytes.length, instructions: 34, functions: 1, blocks: 7, loops: 1 });
    expect(classes).toMatchObject({ control: 18, declaration: 14, other: 2, arithmetic: 0 });
  });

  test("sort extended instructions by their set, and tell a texture read from a query", () => {
    const text = shaderText({
      globals: "%image = OpTypeImage %float Buffer 0 0 0 1 Unknown\n%texels = OpUndef %image",
      body: `%size = OpImageQuerySize %int %texels
        %texel = OpImageFetch %vec4 %texels %size
        %root = OpExtInst %vec4 %glsl Sqrt %texel
        %note = OpExtInst %void %notes 1
        OpReturn`,
    });
    const imports = '%glsl = OpExtInstImport "GLSL.std.450"\n%notes = OpExtInstImport "NonSemantic.Notes"\n';
    expect(statistics(assemble(text.replace("OpMemoryModel", `${imports}$&`)))).toMatchObject({
      textureReads: 1,
      classes: { image: 2, arithmetic: 1, debug: 1 },
    });
  });

  test("count a value as live through a loop that reads it, and as varying if an invocation's own branch picks it", () => {
    const needs = (test: string) =>
      statistics(
        binaryOf({
          entry: 'OpEntryPoint GLCompute %main "main" %id\nOpExecutionMode %main LocalSize 1 1 1',
          decorations: "OpDecorate %id BuiltIn LocalInvocationIndex",
          globals: "%to_id = OpTypePointer Input %uint\n%id = OpVariable %to_id Input\n%some = OpUndef %vec4",
          body: `%own = OpLoad %uint %id
            %wide = OpFNegate %vec4 %some
            %first = OpIEqual %bool %own %zero
            OpSelectionMerge %join None
            OpBranchConditional ${test} %arm %join
            %arm = OpLabel
            OpBranch %join
            %join = OpLabel
            %picked = OpPhi %vec4 %wide %arm %some %entry
            OpBranch %loop
            %loop = OpLabel
            %twice = OpFAdd %vec4 %picked %picked
            %lane = OpDot %float %twice %twice
            OpLoopMerge %done %loop None
            OpBranchConditional %c %loop %done
            %done = OpLabel
            OpReturn`,
        }),
      );
    expect(needs("%first")).toMatchObject({ liveValues: 8, liveVaryingValues: 8 });
    expect(needs("%c")).toMatchObject({ liveValues: 8, liveVaryingValues: 1 });
  });

  test("add up function and private variables, but not a workgroup's", () => {
    const globals = `%three = OpSpecConstant %int 3
      %array = OpTypeArray %vec4 %three
      %record = OpTypeStruct %array %bool
      %to_private = OpTypePointer Private %record
      %to_shared = OpTypePointer Workgroup %record
      %to_local = OpTypePointer Function %vec2
      %private = OpVariable %to_private Private
      %shared = OpVariable %to_shared Workgroup`;
    expect(statistics(binaryOf({ globals, body: "%local = OpVariable %to_local Function\nOpReturn" })).localBytes).toBe(
      60,
    );
  });

  test("refuse an invalid module", () => {
    expect(() => statistics(binaryOf({ body: "%bad = OpFAdd %int %n %n\nOpReturn" }))).toThrow(SpirvError);
  });
});

describe("flow graphs", () => {
  function outline(body: string) {
    const [graph] = flowGraphs(encode(shader({ body }).module));
    const names = new Map(graph?.nodes.map(({ id, lines }) => [id, lines[0]?.split(" ")[0]]));
    return graph?.edges.map(({ from, to, kind, label }) =>
      `${names.get(from)} ${names.get(to)} ${kind} ${label}`.trim(),
    );
  }

  test("mark branches, back edges and declared edges", () => {
    expect(outline(NESTED)).toEqual([
      "%entry %loop forward",
      "%loop %test forward",
      "%loop %done merge",
      "%loop %latch continue",
      "%test %leave forward true",
      "%test %join forward false",
      "%leave %done forward",
      "%join %latch forward",
      "%latch %loop back",
    ]);
  });

  test("join the cases that share a target", () => {
    const body = `OpSelectionMerge %end None
      OpSwitch %n %end -1 %case 2 %case 3 %end
      %case = OpLabel
      OpBranch %end
      %end = OpLabel
      OpReturn`;
    expect(outline(body)?.slice(0, 2)).toEqual(["%entry %end forward default, 3", "%entry %case forward -1, 2"]);
  });

  test("become nested clusters in Graphviz", () => {
    const dot = toGraphviz(flowGraphs(encode(shader({ body: NESTED }).module)));
    const nesting = dot.match(/[{}]$|%\w+(?= = OpLabel)/gm)?.join(" ");
    expect(nesting).toBe("{ { %entry { %loop { %test %leave } %join %latch } %done } }");
  });

  test("keep a name as text in Graphviz", () => {
    const names = String.raw`OpName %main "\"]; evil [URL=\"x\\N &lt;${"\n"}\\"`;
    expect(toGraphviz(flowGraphs(binaryOf({ names })))).toContain(
      String.raw`label="\"]; evil [URL=\"x\\N &amp;lt; \\";`,
    );
  });
});
