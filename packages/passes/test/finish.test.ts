import { assemble, disassemble } from "@spirvana/ir";
import { describe, expect, test } from "vitest";
import { optimize } from "../src/index.js";
import { blocksOf, count, fragment, loop, optimizedText } from "./fragment.js";
import { expectNoNewFault } from "./validity.js";

const hidesConstant = (text: string) => /OpVariable %\w+ Function %/.test(text);

describe("a constant that folds into code which need not run", () => {
  const folded = (value: string, use: string) =>
    optimizedText({
      locals: `%local = OpVariable %to_local Function ${value}`,
      body: `%rare = OpIEqual %bool %n %i500
        OpSelectionMerge %join None
        OpBranchConditional %rare %then %join
        %then = OpLabel
        %k = OpLoad %int %local
        ${use}
        %to = OpAccessChain %to_word %buffer %i0 %i0
        OpStore %to %r
        OpBranch %join
        %join = OpLabel
        OpStore %out %x`,
    });
  const index = "%at = OpAccessChain %to_word %buffer %i0 %k\n%r = OpLoad %int %at";
  const lane = "%pair = OpCompositeConstruct %ivec2 %n %i7\n%r = OpVectorExtractDynamic %int %pair %k";

  test.each([
    ["a negative index", index, "%minus", "%i1"],
    ["an index past the end", index, "%i4", "%i3"],
    ["a lane past the end", lane, "%i2", "%i1"],
    ["a divisor of zero", "%r = OpSDiv %int %n %k", "%i0", "%i7"],
    ["a shift by the width", "%r = OpShiftRightArithmetic %int %n %k", "%i32", "%i7"],
  ])("is hidden if it is %s, and only then", (_, use, bad, good) => {
    expect([hidesConstant(folded(bad, use)), hidesConstant(folded(good, use))]).toEqual([true, false]);
  });

  test.each([
    ["OpAtomicStore %cell %device %k %zero", 0x202, 0x204],
    ["%old = OpAtomicLoad %uint %cell %device %k", 0x204, 0x202],
    ["%old = OpAtomicIIncrement %uint %cell %device %k", 0x206, 0x208],
    ["%old = OpAtomicCompareExchange %uint %cell %device %two %k %zero %device", 0x208, 0x202],
    ["%old = OpAtomicCompareExchange %uint %cell %device %two %k %zero %device", 0x210, 0x202],
    ["%old = OpAtomicCompareExchange %uint %cell %device %zero %k %zero %device", 0x202, 0x200],
    [
      "%any = OpLoad %uint %other %old = OpAtomicCompareExchange %uint %cell %device %any %k %zero %device",
      0x202,
      0x200,
    ],
    ["OpMemoryBarrier %device %k", 0x48, 0x208],
    ["OpControlBarrier %k %device %zero", 9, 2],
    ["OpCopyMemorySized %cell %other %k", 0, 3],
    ["OpCopyMemorySized %cell %other %k", 0x80000000, 0x7fffffff],
  ])("in a kernel's %s is hidden if it is %i, but not %i", (use, bad, good) => {
    const folded = (value: number) => {
      const kernel = assemble(`OpCapability Addresses
        OpCapability Kernel
        OpMemoryModel Physical32 OpenCL
        OpEntryPoint Kernel %main "main"
        %void = OpTypeVoid
        %uint = OpTypeInt 32 0
        %global = OpTypePointer CrossWorkgroup %uint
        %signature = OpTypeFunction %void %global %global
        %two = OpConstant %uint 2
        %zero = OpConstant %uint 0
        %device = OpConstant %uint 1
        %value = OpConstant %uint ${value}
        %main = OpFunction %void None %signature
        %cell = OpFunctionParameter %global
        %other = OpFunctionParameter %global
        %entry = OpLabel
        %k = OpCopyObject %uint %value
        ${use}
        OpReturn
        OpFunctionEnd`);
      return disassemble(optimize(kernel, { flags: ["--simplify-instructions"] }).binary);
    };
    expect([hidesConstant(folded(bad)), hidesConstant(folded(good))]).toEqual([true, false]);
  });

  test("is hidden when a specialization constant gives it", () => {
    const shader = fragment({
      decorations: "OpDecorate %k SpecId 0",
      globals: "%k = OpSpecConstant %int 0",
      body: `${index}\n%f = OpConvertSToF %float %r\nOpStore %out %f`,
    });
    const text = (value: number) => disassemble(optimize(shader, { flags: [], specialize: { 0: value } }).binary);
    expect([hidesConstant(text(-1)), hidesConstant(text(1))]).toEqual([true, false]);
  });
});

describe("a region that breaks leave", () => {
  const region = (exit: string) => `OpSelectionMerge %after None
    OpSwitch %i0 %first
    %first = OpLabel
    OpSelectionMerge %second None
    OpBranchConditional %c %inner %second
    %inner = OpLabel
    OpStore %out %x
    %far = OpFOrdGreaterThan %bool %x %f2
    OpBranchConditional %far %after %second
    %second = OpLabel
    %to = OpAccessChain %to_word %buffer %i0 %i0
    OpStore %to %n
    %odd = OpIEqual %bool %n %i1
    OpBranchConditional %odd ${exit} %third
    %third = OpLabel
    OpStore %out %f3
    OpBranch %after
    %after = OpLabel
    %last = OpAccessChain %to_word %buffer %i0 %i1
    OpStore %last %n`;

  test("is a loop that runs once, and the same after a second run", () => {
    for (const flags of [["-O"], ["-O", "-O"], ["--simplify-instructions"]]) {
      const text = optimizedText({ body: `%unused = OpFAdd %float %x %x\n${region("%after")}` }, { flags });
      expect([count(text, "OpSwitch"), count(text, "OpLoopMerge")]).toEqual([0, 1]);
    }
  });

  test("has no empty header before a first break", () => {
    const text = optimizedText({
      body: region("%after").replace(
        "%first = OpLabel",
        "$&\n%zero = OpIEqual %bool %n %i0\nOpBranchConditional %zero %after %rest\n%rest = OpLabel",
      ),
    });
    expect(text).toMatch(/OpIEqual .*\n *OpLoopMerge (%\w+) .*\n *OpBranchConditional %\w+ \1 /);
  });

  test("is a switch with a case if it continues the loop around it", () => {
    const text = optimizedText({ body: loop("%n", region("%latch")) });
    expect(text).toMatch(/OpSwitch %\w+ (%\w+) 0 \1\n/);
    expect(count(text, "OpLoopMerge")).toBe(1);
  });

  test("is left as it is by a flag that touches no code", () => {
    expect(optimizedText({ body: region("%after") }, { flags: ["--strip-debug"] })).toMatch(/OpSwitch %\w+ %\w+\n/);
  });
});

describe("a case that ends in a conditional branch with no merge block", () => {
  const reshaped = (other: string) =>
    optimizedText(
      {
        body: `OpSelectionMerge %after None
          OpSwitch %n %first 1 %second
          %first = OpLabel
          %unused = OpFAdd %float %x %x
          OpBranchConditional %c %rest ${other}
          %rest = OpLabel
          OpStore %out %x
          OpBranch %after
          %second = OpLabel
          OpStore %out %f3
          OpBranch %after
          %after = OpLabel`,
      },
      { flags: ["--simplify-instructions"] },
    );

  test("gets one if the branch breaks", () => expect(count(reshaped("%after"), "OpSelectionMerge")).toBe(2));
  test("stays if the branch falls through", () => expect(count(reshaped("%second"), "OpSelectionMerge")).toBe(1));
});

test("a phi of a variable that one path leaves unwritten gets a value there", () => {
  const parts = {
    locals: "%local = OpVariable %to_local Function",
    body: `OpSelectionMerge %join None
      OpBranchConditional %c %then %join
      %then = OpLabel
      %quotient = OpSDiv %int %i500 %n
      OpStore %local %quotient
      OpBranch %join
      %join = OpLabel
      %r = OpLoad %int %local
      %to = OpAccessChain %to_word %buffer %i0 %i0
      OpStore %to %r`,
  };
  expect(count(optimizedText(parts), "OpUndef")).toBe(0);
  expect(count(optimizedText(parts, { disabledPasses: ["portable-shapes"] }), "OpUndef")).toBe(1);
});

test("a module that came with a phi of an undefined value keeps it, which saves a move", () => {
  const text = optimizedText({
    globals: "%undefined = OpUndef %int",
    body: `OpBranch %test
      %test = OpLabel
      OpSelectionMerge %join None
      OpBranchConditional %c %then %join
      %then = OpLabel
      %quotient = OpSDiv %int %i500 %n
      OpBranch %join
      %join = OpLabel
      %r = OpPhi %int %quotient %then %undefined %test
      %to = OpAccessChain %to_word %buffer %i0 %i0
      OpStore %to %r`,
  });
  expect(count(text, "OpUndef")).toBe(1);
});

test("the undefined lane of a constant vector takes the value of another", () => {
  const parts = {
    globals: "%undefined = OpUndef %float\n%partial = OpConstantComposite %vec2 %f7 %undefined",
    body: `%pair = OpCompositeConstruct %vec2 %x %f0
      %dot = OpDot %float %pair %partial
      OpStore %out %dot
      %to = OpAccessChain %to_word %buffer %i0 %i0
      OpStore %to %n`,
  };
  expect(optimizedText(parts)).toMatch(/OpConstantComposite %\w+ %float_7 %float_7/);
  expect(count(optimizedText(parts, { disabledPasses: ["fill-constant-lanes"] }), "OpUndef")).toBe(1);
});

describe("a pointer", () => {
  const use = "%v = OpAtomicIAdd %int %at %i1 %i0 %i1";
  const chainsIn = (body: string) => blocksOf(optimizedText({ body })).map((block) => count(block, "OpAccessChain"));
  const inHeader = (index: string) =>
    loop("%n", use).replace(
      "%more =",
      `%k = OpBitwiseAnd %int %i %i3\n%at = OpAccessChain %to_word %buffer %i0 ${index}\n%more =`,
    );

  test("that is used after its loop is made again there", () => {
    expect(chainsIn(`${inHeader("%k")}\nOpStore %at %n`)).toEqual([0, 1, 0, 1]);
  });

  test("that is one address everywhere is made before the loop instead", () => {
    expect(chainsIn(`${inHeader("%i2")}\nOpStore %at %n`)).toEqual([1, 0, 0, 0]);
  });

  test("that serves only in its loop stays", () => {
    expect(chainsIn(inHeader("%k"))).toEqual([0, 1, 0, 0]);
  });
});

describe.each([
  ["the value of an atomic", "%at = OpAccessChain %to_word %buffer %i0 %i0\n%v = OpAtomicIAdd %int %at %i1 %i0 %i"],
  [
    "the number of a sample",
    `%img = OpLoad %multiple %samples
      %at = OpCompositeConstruct %ivec2 %i0 %i1
      %t = OpImageFetch %vec4 %img %at Sample %i
      %r = OpDot %float %t %t
      OpStore %out %r`,
  ],
])("%s", (_, use) => {
  const parts = {
    decorations: "OpDecorate %samples DescriptorSet 0\nOpDecorate %samples Binding 2",
    globals: `%multiple = OpTypeImage %float 2D 0 0 1 1 Unknown
      %to_multiple = OpTypePointer UniformConstant %multiple
      %samples = OpVariable %to_multiple UniformConstant`,
    variables: "%samples",
  };
  const copiesIn = (body: string) => count(optimizedText({ ...parts, body }), "OpCopyObject");

  test("is copied after the loop that makes it", () => expect(copiesIn(`${loop("%n", "")}\n${use}`)).toBe(1));
  test("is not copied inside that loop", () => expect(copiesIn(loop("%n", use))).toBe(0));
});

test.each([
  ["stays for an arrayed image", "2D 0 1", 1],
  ["goes for a volume", "3D 0 0", 0],
])("the type of a texel's place in its layer %s", (_, shape, kept) => {
  const text = optimizedText({
    decorations: "OpDecorate %layers DescriptorSet 0\nOpDecorate %layers Binding 2",
    globals: `%ivec3 = OpTypeVector %int 3
      %layered = OpTypeImage %float ${shape} 0 1 Unknown
      %to_layered = OpTypePointer UniformConstant %layered
      %layers = OpVariable %to_layered UniformConstant`,
    variables: "%layers",
    body: `%img = OpLoad %layered %layers
      %at = OpCompositeConstruct %ivec3 %n %i1 %i2
      %t = OpImageFetch %vec4 %img %at Lod %i0
      %r = OpDot %float %t %t
      OpStore %out %r`,
  });
  expect(count(text, "OpTypeVector %int 2")).toBe(kept);
});

describe("a local ray query", () => {
  const trace = (name: string) => `%${name}_scene = OpLoad %Scene %scene
    OpRayQueryInitializeKHR %query %${name}_scene %i0 %i7 %origin %f0 %direction %x
    %${name} = OpRayQueryProceedKHR %bool %query`;
  const storageIn = (body: string, capabilities = "") => {
    const shader = fragment({
      capabilities: `${capabilities}\nOpCapability RayQueryKHR\nOpExtension "SPV_KHR_ray_query"`,
      decorations: "OpDecorate %scene DescriptorSet 0\nOpDecorate %scene Binding 2",
      globals: `%vec3 = OpTypeVector %float 3
        %origin = OpConstantNull %vec3
        %direction = OpConstantComposite %vec3 %f0 %f0 %f1
        %Query = OpTypeRayQueryKHR
        %to_query = OpTypePointer Function %Query
        %Scene = OpTypeAccelerationStructureKHR
        %to_scene = OpTypePointer UniformConstant %Scene
        %scene = OpVariable %to_scene UniformConstant`,
      variables: "%scene",
      locals: "%query = OpVariable %to_query Function",
      body,
    });
    const { binary } = optimize(shader, { flags: ["-O", "-O"], verifyEach: true });
    expectNoNewFault(shader, binary);
    return disassemble(binary).match(/(?<=OpVariable %\w+ )(Function|Private)/g);
  };
  const afterLoop = `${loop("%n", trace("inner"))}\n${trace("outer")}`;

  test("becomes private if a loop uses it first and the code after that too", () => {
    expect(storageIn(afterLoop)).toEqual(["Private"]);
  });

  test("stays if its first use is outside the loop", () => {
    expect(storageIn(`${trace("outer")}\n${loop("%n", trace("inner"))}`)).toEqual(["Function"]);
  });

  test("stays in a library", () => expect(storageIn(afterLoop, "OpCapability Linkage")).toEqual(["Function"]));
});

describe("a loop's phis", () => {
  const read = (name: string, index: string) => `%${name}_at = OpAccessChain %to_word %buffer %i0 ${index}
    %${name} = OpLoad %int %${name}_at`;
  /** The optimized loop, which carries %a and %b beside its counter. */
  const carrying = (body: string) =>
    optimizedText({
      body: `${loop("%n", body).replace(
        "%more =",
        `%a = OpPhi %int %i1 %entry %next_a %latch
        %b = OpPhi %int %i2 %entry %next_b %latch
        %more =`,
      )}
        %both = OpISub %int %a %b
        %r = OpConvertSToF %float %both
        OpStore %out %r`,
    });
  const startsIn = (text: string) => text.match(/(?<=OpPhi %int )%\w+/g);
  const summing = (value: string) => `%next_a = OpIAdd %int %a ${value}\n%next_b = OpBitwiseXor %int %b %next_a`;

  test("end with the one that indexes", () => {
    const text = carrying(`${read("word", "%i")}\n${summing("%word")}`);
    expect([startsIn(text), count(text, "OpCopyObject")]).toEqual([["%int_1", "%int_2", "%int_0"], 0]);
  });

  test("end with the one that an index is computed from", () => {
    const text = carrying(`%k = OpBitwiseAnd %int %i %i3\n${read("word", "%k")}\n${summing("%word")}`);
    expect(startsIn(text)).toEqual(["%int_1", "%int_2", "%int_0"]);
  });

  test("keep their order if none indexes", () => {
    expect(startsIn(carrying(summing("%i")))).toEqual(["%int_0", "%int_1", "%int_2"]);
  });

  test("have an index before the one at which its next value is read", () => {
    const text = carrying(`${read("next_a", "%i")}\n${read("word", "%a")}\n%next_b = OpIAdd %int %b %word`);
    expect([startsIn(text), count(text, "OpCopyObject")]).toEqual([["%int_2", "%int_1", "%int_0"], 0]);
  });

  test("take one copy if two are each read at the other", () => {
    expect(count(carrying(`${read("next_a", "%b")}\n${read("next_b", "%a")}`), "OpCopyObject")).toBe(1);
  });

  test("need no copy if two are each read at itself", () => {
    expect(count(carrying(`${read("next_a", "%a")}\n${read("next_b", "%b")}`), "OpCopyObject")).toBe(0);
  });
});

describe("an insert in a loop", () => {
  const made = `%tex = OpLoad %sampled %texture
    %uv = OpCompositeConstruct %vec2 %x %x
    %v = OpImageSampleImplicitLod %vec4 %tex %uv`;
  const show = (name: string) => `%${name}_dot = OpDot %float %${name} %${name}
    %${name}_bits = OpBitcast %int %${name}_dot
    %${name}_old = OpAtomicIAdd %int %total %i1 %i0 %${name}_bits`;
  const first = "%f = OpConvertSToF %float %i\n%one = OpCompositeInsert %vec4 %f %v 0";
  const second = "%two = OpCompositeInsert %vec4 %f %one 1";
  const copiesIn = (before: string, ...body: string[]) => {
    const total = "%total = OpAccessChain %to_word %buffer %i0 %i0";
    return count(optimizedText({ body: `${total}\n${before}\n${loop("%n", body.join("\n"))}` }), "OpCopyObject");
  };

  test("takes a copy of a vector from before it that the loop also reads", () => {
    const mixed = "%both = OpFSub %vec4 %one %v";
    expect(copiesIn(made, first, mixed, show("both"))).toBe(1);
  });

  test("takes a copy if its result is read, and inserted into", () => {
    expect(copiesIn(made, first, show("one"), second, show("two"))).toBe(1);
  });

  test("takes none if each trip writes the same lanes before it reads", () => {
    expect(copiesIn(made, first, show("one"))).toBe(0);
  });

  test("takes none of a vector that each trip makes", () => {
    const anew = "%g = OpConvertSToF %float %i\n%v = OpVectorTimesScalar %vec4 %outer %g";
    expect(copiesIn(made.replace("%v =", "%outer ="), anew, first, show("v"), show("one"))).toBe(0);
  });
});

describe("a load before a loop", () => {
  const copiesIn = (from: string, use: string, to: string) =>
    count(
      optimizedText({
        globals:
          "%to_own = OpTypePointer Private %int\n%to_row = OpTypePointer Private %words\n%none = OpConstantNull %words\n%row = OpVariable %to_row Private %none\n%other = OpVariable %to_buffer StorageBuffer",
        decorations: "OpDecorate %other DescriptorSet 0\nOpDecorate %other Binding 2",
        variables: "%row %other",
        body: `%from = ${from}
          %pivot = OpLoad %int %from
          ${loop("%n", `%k = OpBitwiseAnd %int %i %i3\n%v = OpIMul %int %k ${use}\n%to = ${to}\nOpStore %to %v`)}
          %last = OpAccessChain %to_own %row %i2
          %kept = OpLoad %int %last
          %sum = OpIAdd %int %kept %pivot
          %r = OpConvertSToF %float %sum
          OpStore %out %r`,
      }),
      "OpCopyObject",
    );
  const first = "OpAccessChain %to_word %buffer %i0 %i0";
  const inBuffer = "OpAccessChain %to_word %buffer %i0 %k";

  test("is copied if the loop uses it and writes its variable", () => {
    expect(copiesIn(first, "%pivot", inBuffer)).toBe(1);
  });

  test("is copied if the loop writes another binding, which may be the same buffer", () => {
    expect(copiesIn(first, "%pivot", "OpAccessChain %to_word %other %i0 %k")).toBe(1);
  });

  test("is not if the loop writes another variable", () => {
    expect(copiesIn(first, "%pivot", "OpAccessChain %to_own %row %k")).toBe(0);
  });

  test("is not if only the code after the loop uses it", () => expect(copiesIn(first, "%n", inBuffer)).toBe(0));
});

test.each([
  ["is copied if it is used afterwards", "%i", 1],
  ["is not if only its next value is", "%next", 0],
])("the phi of a loop of one block %s", (_, used, copies) => {
  const text = optimizedText({
    body: `OpBranch %head
      %head = OpLabel
      %i = OpPhi %int %i1 %entry %next %head
      %next = OpIMul %int %i %i3
      %more = OpULessThan %bool %next %n
      OpLoopMerge %done %head None
      OpBranchConditional %more %head %done
      %done = OpLabel
      %r = OpConvertSToF %float ${used}
      OpStore %out %r`,
  });
  expect(count(text, "OpCopyObject")).toBe(copies);
});

describe("the result of a call", () => {
  const copiesIn = (body: (call: (argument: string) => string) => string) =>
    count(
      optimizedText({
        globals: "%unary = OpTypeFunction %int %int",
        body: body(
          (argument) => `%argument = OpIAdd %int ${argument} %i7
            %result = OpFunctionCall %int %square %argument
            %r = OpConvertSToF %float %result
            OpStore %out %r`,
        ),
        functions: `%square = OpFunction %int DontInline %unary
          %side = OpFunctionParameter %int
          %square_entry = OpLabel
          %area = OpIMul %int %side %side
          OpReturnValue %area
          OpFunctionEnd`,
      }),
      "OpCopyObject",
    );

  test("is copied if an argument is computed from memory that can change", () => {
    const load = "%at = OpAccessChain %to_word %buffer %i0 %i0\n%word = OpLoad %int %at";
    expect(copiesIn((call) => `${load}\n${call("%word")}`)).toBe(1);
  });

  test("is copied if an argument is computed from a loop's phi", () => {
    expect(copiesIn((call) => loop("%n", call("%i")))).toBe(1);
  });

  test("is not if there is none, although a note refers to the call", () => {
    const text = optimizedText({
      capabilities: 'OpExtension "SPV_KHR_non_semantic_info"\n%notes = OpExtInstImport "NonSemantic.Notes"',
      globals: "%taking = OpTypeFunction %void %int",
      body: loop("%n", "%call = OpFunctionCall %void %put %i\n%note = OpExtInst %void %notes 1 %call"),
      functions: `%put = OpFunction %void DontInline %taking
        %word = OpFunctionParameter %int
        %put_entry = OpLabel
        %to = OpAccessChain %to_word %buffer %i0 %i0
        OpStore %to %word
        OpReturn
        OpFunctionEnd`,
    });
    expect([count(text, "OpFunctionCall"), count(text, "OpCopyObject")]).toEqual([1, 0]);
  });

  test("is not if its arguments come from inputs", () => expect(copiesIn((call) => call("%n"))).toBe(0));
});

describe("a sample that a select alone uses", () => {
  const shaped = (sample: string, select: string) =>
    optimizedText({
      decorations: "OpDecorate %t RelaxedPrecision",
      body: `%tex = OpLoad %sampled %texture
        %uv = OpCompositeConstruct %vec2 %x %x
        %t = ${sample}
        %red = OpCompositeExtract %float %t 0
        ${select}
        OpStore %out %r`,
    });
  const implicit = "OpImageSampleImplicitLod %vec4 %tex %uv";
  const asSide = "%r = OpSelect %float %c %red %x";

  test("is copied, at its precision, if it is one side", () => {
    const text = shaped(implicit, asSide);
    expect([count(text, "OpCopyObject"), count(text, "RelaxedPrecision")]).toEqual([1, 2]);
  });

  test("is not if it is in the condition", () => {
    const asCondition = "%dark = OpFOrdLessThan %bool %red %f1\n%r = OpSelect %float %dark %f7 %x";
    expect(count(shaped(implicit, asCondition), "OpCopyObject")).toBe(0);
  });

  test("is not if it takes no derivative", () => {
    expect(count(shaped("OpImageSampleExplicitLod %vec4 %tex %uv Lod %f0", asSide), "OpCopyObject")).toBe(0);
  });
});

test("a coherent image is loaded again, not copied, for a loop that makes a call", () => {
  const text = optimizedText({
    decorations: "OpDecorate %canvas DescriptorSet 0\nOpDecorate %canvas Binding 2\nOpDecorate %canvas Coherent",
    globals: `%storage = OpTypeImage %float 2D 0 0 0 2 Rgba32f
      %to_storage = OpTypePointer UniformConstant %storage
      %canvas = OpVariable %to_storage UniformConstant`,
    variables: "%canvas",
    body: `%img = OpLoad %storage %canvas
      ${loop(
        "%n",
        `%call = OpFunctionCall %void %mark
        %at = OpCompositeConstruct %ivec2 %i %i
        %t = OpCompositeConstruct %vec4 %x %x %x %x
        OpImageWrite %img %at %t`,
      )}`,
    functions: `%mark = OpFunction %void DontInline %action
      %mark_entry = OpLabel
      OpStore %out %f1
      OpReturn
      OpFunctionEnd`,
  });
  expect(count(text, "OpCopyObject")).toBe(0);
  expect(blocksOf(text).find((block) => block.includes("OpImageWrite"))).toMatch(/OpLoad %\d/);
});

test("a texture is loaded in each block that reads it", () => {
  const text = optimizedText({
    body: `%tex = OpLoad %sampled %texture
      %img = OpImage %image %tex
      ${loop("%n", "%at = OpCompositeConstruct %ivec2 %i %n\n%t = OpImageFetch %vec4 %img %at\n%r = OpDot %float %t %t\nOpStore %out %r")}`,
  });
  const reading = blocksOf(text).filter((block) => /OpImage|OpLoad %\d/.test(block));
  expect(reading).toEqual([expect.stringMatching(/OpLoad[\s\S]*OpImage [\s\S]*OpImageFetch/)]);
});

test("a 64-bit index that folds to a constant is spelled in 32 bits, and one that does not stays", () => {
  const indexed = (source: string) =>
    optimizedText({
      capabilities: "OpCapability Int64",
      globals: "%long = OpTypeInt 64 1",
      body: `%low = OpBitwiseAnd %int ${source} %i3
        %k = OpSConvert %long %low
        %at = OpAccessChain %to_word %buffer %i0 %k
        OpStore %at %n`,
    });
  expect([indexed("%i7").includes("%long"), indexed("%n").includes("%long")]).toEqual([false, true]);
});
