/**
 * Every rule, with the words for breaking it. They go on from the name of the instruction at fault, or from "the
 * module". Braces stand for facts. Brackets hold the VUID, which is `StandaloneSpirv`'s unless it has three parts.
 */
export const RULES = {
  // Operands and results.
  "result-type": "[{vuid}] needs its result to be {expected}, not a {found}",
  "operand-type": "[{vuid}] needs {operand} to be {expected}",
  "type-operand": "[{vuid}] needs the type {operand} to be {expected}",
  "type-mismatch": "needs {what} to have the type {expected}, not {found}",
  "count-mismatch": "needs {what} to come to {expected}, not {found}",
  "out-of-range": "needs {operand} to be {range}, not {found}",
  "not-a-variable": "needs {operand} to be a variable itself, not a pointer into one",
  "missing-operand": "needs the operand {operand}",
  "misplaced-operand": "cannot have the operand {operand} here",
  "lone-operand": "needs {needed} beside {operand}",
  "conflicting-operands": "may have only one of {operands}",
  "reserved-opcode": "is reserved, and may not be used",
  "float-encoding": "cannot compute with the float encoding of {type}",
  "narrow-result": "needs a result as wide as the lanes of {operand}",

  // Capabilities, extensions, versions and environments.
  capability: "needs the capability {capabilities} for {what}",
  "version-or-extension": "needs {choices} for {what}",
  "version-too-new": "uses {what}, which no SPIR-V after {until} has",
  "extension-version": "needs SPIR-V {since} for {extension}",
  "environment-version": "is SPIR-V {found}, and {env} takes none after {newest}",
  "environment-capability": "declares the capability {capability}, which {env} does not take",
  "environment-storage": "[None-04643] has the storage class {storage}, which Vulkan does not take",
  "environment-mode": "[{vuid}] is {mode}, which {env} does not take",
  "addressing-model": "[None-04635] has the addressing model {model}, which {env} does not take",
  "memory-model": "has the memory model {model}, which {env} does not take",
  "vulkan-memory-model": "declares the capability VulkanMemoryModel, but has another memory model",
  "bindless-addressing": "needs an addressing mode of 32 or 64 bits for bindless textures",
  "own-limit": "has {found} {what}, over the given limit of {limit}",

  // Types and constants.
  "repeated-type": "repeats the type {first}",
  "kernel-signedness": "needs a signedness of 0 in a kernel",
  "runtime-array-place": "[OpTypeRuntimeArray-04680] holds the runtime array {array}, which may only end a block",
  "block-array-stride": "is an array of blocks, so it can have no ArrayStride",
  "nested-block": "is a block, and holds another",
  "nested-built-ins": "holds a struct of built-ins",
  "mixed-built-ins": "has built-in members, but member {member} is not one",
  "opaque-member": "[None-04667] holds an opaque type, such as an image",
  "forward-pointer-storage": "[OpTypeForwardPointer-04711] and {pointer} must both have the storage class {expected}",
  "untyped-pointer-storage": "[OpTypeUntypedPointerKHR-11417] points into {storage} storage, which has no layout",
  "buffer-type-storage": "needs Uniform or StorageBuffer storage, not {storage}",
  "null-constant": "has the type {type}, which has no null value",
  "member-name": "has a name for member {member}, which it lacks",

  // Decorations.
  "decoration-target": "cannot have {decoration} there: it is for {expected}",
  "decoration-storage": "[{vuid}] has {decoration}, which is for {expected} storage",
  "decoration-conflict": "has {first} on {where}, and so cannot also have {second}",
  "repeated-decoration": "has {decoration} twice on {where}",
  "decoration-spelling": "has {decoration} from the wrong instruction: OpDecorateId is for those that take ids",
  "decoration-order": "has {decoration} of {operand}, which must be declared before it",
  "decoration-not-vulkan": "[GLSLShared-04669] has {decoration}, which Vulkan does not take",
  "decoration-memory-model": "has {decoration}, which the Vulkan memory model does not take",
  "zero-stride": "has a stride of 0",
  "rounding-mode": "[FPRoundingMode-04675] needs the rounding mode RTE or RTZ",
  "rounded-use": "has a rounding mode, so it may only be stored to a buffer or output as 16 bits, unlike in {user}",
  "allow-transform": "needs AllowContract and AllowReassoc beside AllowTransform",
  "fast-math-default": "cannot have {what} under the mode FPFastMathDefault",
  "fast-math-mask": "needs {mask} to be a constant mask of fast-math flags",

  // Layouts.
  "missing-layout": "needs {decoration} on member {member}",
  "missing-stride": "needs an ArrayStride, since it is in memory that has a layout",
  "needless-layout": "[None-10684] holds {type}, which has a layout that {storage} storage does not take",
  "member-alignment":
    "has member {member} at offset {offset}, but its {rules} alignment is {alignment}: {fit} would do",
  "member-overlap":
    "has member {member} at offset {offset}, within member {previous} or its {rules} padding: {fit} would do",
  "member-straddle": "has member {member} at offset {offset}, where it straddles a 16-byte boundary: {fit} would do",
  "matrix-stride":
    "has member {member} with a MatrixStride of {stride}, but its {rules} alignment is {alignment}: {fit} would do",
  "array-stride":
    "has an ArrayStride of {stride} for elements of {size} bytes whose {rules} alignment is {alignment}: {fit} would do",

  // Variables.
  "variable-storage": "cannot have the storage class {storage}",
  "storage-contents": "[{vuid}] cannot hold {what} in {storage} storage",
  "resource-type": "[{vuid}] is in {storage} storage, so it needs to hold {expected}, not a {found}",
  "runtime-array-storage": "[OpTypeRuntimeArray-04680] cannot hold a runtime array in {storage} storage",
  "missing-binding": "[UniformConstant-06677] needs a {decoration}",
  "missing-data-type": "[{vuid}] needs a data type in {storage} storage",
  "initializer-storage": "[OpVariable-04651] cannot have an initializer in {storage} storage",
  "workgroup-initializer": "[OpVariable-04734] is in Workgroup storage, so its initializer must be OpConstantNull",
  "imported-initializer": "is imported, so it cannot have an initializer",

  // Built-ins.
  "built-in-type": "[{vuid}] needs {name} to be {expected}, not a {found}",
  "built-in-storage": "[{vuid}] has {name} in {found} storage, where it must be {expected}",
  "built-in-decoration": "[{vuid}] needs {decoration} beside {name}",
  "built-in-location": "[Location-04915] is {name}, so it can have no Location or Component",
  "built-in-not-vulkan": "[BuiltIn-04668] is {name}, which Vulkan does not have",
  "workgroup-size-variable": "[WorkgroupSize-WorkgroupSize-04426] is WorkgroupSize, which must be a constant",
  "repeated-built-in": "[{vuid}] repeats {name} in the interface of '{entry}'",
  "primitive-count": "[{vuid}] has {name} for {found} primitives, but OutputPrimitivesEXT is {expected}",
  "built-ins-outside-block": "[Location-04919] holds a struct of built-ins that is not a Block",

  // Interfaces.
  "repeated-entry-point": "is a second entry point of its stage named '{entry}'",
  "mixed-mesh-models": "[MeshEXT-07102] has both NV and EXT task or mesh shaders",
  "second-variable": "[{vuid}] is a second {what} of '{entry}'",
  "mixed-workgroup-blocks": "has blocks in Workgroup storage, so all its variables there must be blocks",
  "unaliased-workgroup-block": "is one of several blocks in Workgroup storage, so it needs Aliased",
  "varying-decoration": "[{vuid}] cannot have {decoration} as an {storage} of this stage",
  "not-arrayed": "[{vuid}] needs to be an array, with an element for each {each}",
  "not-flat": "[Flat-04744] is an integer or 64-bit input of a fragment shader, so it needs Flat",
  "missing-location": "[{vuid}] needs a Location on {what}",
  "member-location": "[Location-04918] has a Location, so its member {member} cannot",
  "location-clash": "[{vuid}] shares component {component} of location {location} with {other}",
  "unlocatable-type": "holds a {type}, which cannot have a location",
  component: "[{vuid}] cannot have a {type} at component {component}",

  // Stages and modes.
  stage: "[{vuid}] cannot have {what} in {found}: that is for {allowed}",
  "instruction-stage": "cannot run in {found}: it is for {allowed}",
  "missing-mode": "[{vuid}] needs the execution mode {modes}",
  "conflicting-modes": "may have only one of the modes {modes}",
  "repeated-mode": "repeats the mode {mode}",
  "mode-spelling": "is the wrong instruction for {mode}: OpExecutionModeId is for the modes that take ids",
  "empty-workgroup": "gives a workgroup a size of 0",
  "empty-mesh": "[{vuid}] needs {mode} to be over 0",
  "tile-rate": "needs powers of two for its x and y",
  "derivative-quads": "[DerivativeGroupQuadsKHR-10151] gives {x} by {y} invocations, which do not make whole quads",
  "derivative-linear": "[DerivativeGroupLinearKHR-10152] gives {size} invocations, which is no multiple of 4",
  "derivative-group":
    "takes derivatives in a workgroup, so it needs the mode DerivativeGroupQuadsKHR or DerivativeGroupLinearKHR",
  "interlock-mode": "needs its entry point to have an interlock mode",
  "mesh-output-read": "[MeshEXT-07107] reads {pointer}, an output of a mesh shader",

  // Functions.
  "entry-phi": "is in its function's first block",
  "function-linkage": "must have a body unless it is imported, and none if it is",
  "linked-entry-point": "is an entry point, so it can have no LinkageAttributes",
  "called-entry-point": "calls {callee}, which is an entry point",
  "late-declaration": "has no body, so it must come before the functions that have one",
  "loop-unrolling": "heads a loop that has DontUnroll beside Unroll, PeelCount or PartialCount",
  "iteration-multiple": "heads a loop whose IterationMultiple is 0",

  // Memory and pointers.
  "read-only": "[{vuid}] writes through {pointer} to {what}",
  "runtime-array-load": "loads a runtime array",
  "missing-alignment": "[PhysicalStorageBuffer64-04708] needs Aligned for the physical pointer {pointer}",
  "small-alignment":
    "[PhysicalStorageBuffer64-06314] has an alignment of {alignment}, but its largest scalar needs {needed}",
  "alignment-power": "has an alignment of {alignment}, which is no power of two",
  "non-private-storage": "has NonPrivatePointer for {storage} storage, which no other invocation sees",
  "copy-size": "needs its size {size} to be over 0",
  "negative-index": "has the negative index {index}",
  "block-step": "steps from a block, so its element must be 0",
  "step-stride": "needs the type of {base} to have an ArrayStride",
  "uniform-array-length": "[OpArrayLength-11805] asks the length of an array in a uniform block",
  "wrong-heap": "needs its pointer to come from {expected}",
  "logical-pointer": "cannot take or give the logical pointer {pointer}",
  "variable-pointer-storage": "cannot treat a pointer to {storage} storage as a value",
  "variable-pointer-target": "makes a variable pointer to {what}",
  "variable-pointer-length": "cannot ask a length through the variable pointer {pointer}",
  "variable-pointer-buffers": "chooses between {first} and {second}, which takes the capability VariablePointers",
  "argument-storage": "passes {pointer}, but a pointer to {storage} storage cannot be an argument",

  // Atomics and scopes.
  "atomic-storage": "[None-04686] works on {found} storage, but atomics are for {allowed}",
  scope: "[{vuid}] has the scope {found}, where it needs {allowed}",
  "unknown-scope": "has the scope {operand}, but {found} is no scope",
  "unsettled-scope": "needs {operand} to be an OpConstant in a shader",
  "memory-semantics": "[{vuid}] has memory semantics with {problem}",
  "ballot-operation": "[OpGroupNonUniformBallotBitCount-04685] needs Reduce, InclusiveScan or ExclusiveScan",

  // Images.
  "image-property": "[{vuid}] needs an image whose {property} is {allowed}, not {found}",
  "image-format": "[Image-04965] takes {found} texels from an image of the format {format}",
  "image-access-qualifier": "needs an access qualifier in OpenCL",
  "texel-type": "[{vuid}] needs its texel to be {expected}, not a {found}",
  "texel-sample": "needs its sample {sample} to be 0, since the image is not multisampled",
  "subpass-coordinate": "[SubpassData-04660] reads an input attachment, so {coordinate} must be the constant (0, 0)",
  "short-coordinate": "needs {needed} coordinates, but {coordinate} has {found}",
  "offset-outside-gather": "[RuntimeSpirv-Offset-10213] is no gather, so it needs ConstOffset rather than Offset",
  "sampled-image-use": "cannot take the OpSampledImage {operand}",
  "undecorated-texture": "needs {variable} to have {decoration}",
  "processing-texture": "cannot use {variable}, which has {decoration}",

  // Graphs.
  "graph-entry-point": "declares the capability GraphARM, but has no OpGraphEntryPointARM",
  "graph-outputs": "needs a type for each input, and at least one output",
  "graph-order": "is out of order: a graph has its inputs, its body, its outputs and its end",
  "graph-repeat": "repeats {what}",

  // Debug information.
  "debug-operand": "needs its {name} {operand} to be {expected}",
  "debug-order": "uses {operand}, which is not defined on every path to it",
  "needless-forward-references": "refers to nothing after it, so it must be a plain OpExtInst",
  "debug-place": "belongs {expected}",
  "debug-definition": "belongs in the first block of {definition}",
} as const;
