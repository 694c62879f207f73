"""The rule that optimizes SPIR-V modules."""

_WORKER = {
    "requires-worker-protocol": "json",
    "supports-multiplex-sandboxing": "1",
    "supports-multiplex-workers": "1",
    "supports-worker-cancellation": "1",
    "supports-workers": "1",
}

def _output_for(ctx, source):
    path = source.short_path
    if path.startswith("../"):
        path = "external" + path[2:]
    elif ctx.label.package:
        path = path.removeprefix(ctx.label.package + "/")
    return ctx.actions.declare_file("{}/{}.spv".format(ctx.label.name, path.removesuffix("." + source.extension)))

def _spirv_optimize(ctx):
    flags = [ctx.expand_location(flag, ctx.attr.data) for flag in ctx.attr.flags]
    outputs = []
    for source in ctx.files.srcs:
        output = _output_for(ctx, source)
        request = ctx.actions.args().add_all(flags).add("-o", output).add("--", source)
        request.use_param_file("--flagfile=%s", use_always = True).set_param_file_format("multiline")
        ctx.actions.run(
            executable = ctx.file._node,
            arguments = [ctx.file._script.path, request],
            inputs = [source] + ctx.files.data,
            tools = ctx.files._command,
            outputs = [output],
            execution_requirements = _WORKER,
            mnemonic = "SpirvOptimize",
            progress_message = "Optimizing %{input}",
        )
        outputs.append(output)
    return [DefaultInfo(files = depset(outputs))]

spirv_optimize = rule(
    implementation = _spirv_optimize,
    doc = "Optimizes each module, in an action of its own, to NAME/PATH.spv.",
    attrs = {
        "srcs": attr.label_list(allow_files = [".spv", ".spvasm"], mandatory = True, doc = "Binaries or assembly."),
        "flags": attr.string_list(default = ["-O"], doc = "As on the command line. `$(location)` names a file of `data`."),
        "data": attr.label_list(allow_files = True, doc = "Files that the flags name."),
        "_command": attr.label(default = "//:command", cfg = "exec"),
        "_node": attr.label(default = "//:node", allow_single_file = True, cfg = "exec"),
        "_script": attr.label(default = "//:bin/spirvana.cjs", allow_single_file = True, cfg = "exec"),
    },
)
