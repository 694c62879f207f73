"""Makes this machine's Node an input like any other."""

def _node_on_path(ctx):
    found = ctx.which("node")
    if not found:
        fail("Spirvana needs node on PATH, or --@spirvana//:node=LABEL")

    # What is on PATH may be a version manager's script.
    result = ctx.execute([found, "-p", "process.execPath"])
    if result.return_code != 0:
        fail("{} does not run: {}".format(found, result.stderr))
    node = ctx.path(result.stdout.strip())
    ctx.symlink(node, "bin/" + node.basename)
    ctx.file("WORKSPACE", "")
    ctx.file("BUILD.bazel", 'filegroup(name = "node", srcs = glob(["bin/*"]), visibility = ["//visibility:public"])\n')

node_on_path = repository_rule(
    implementation = _node_on_path,
    doc = "A repository whose `:node` is the Node on PATH.",
    environ = ["PATH"],
    local = True,
)
