import { type ChildProcess, execFileSync, type SpawnOptions, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import {
  appendFileSync,
  chmodSync,
  chownSync,
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { buffer, text } from "node:stream/consumers";
import { assemble, disassemble } from "@spirvana/ir";
import { optimize } from "@spirvana/passes";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { shader } from "../../ir/test/verify/faults.js";
import { PROGRAMS } from "../src/commands/programs.js";
import { BIN, example, exampleBytes, onTerminal, scratch, spirvana } from "./harness.js";

const input = exampleBytes("histogram");
const optimized = Buffer.from(optimize(input).binary);
const eventually = (check: () => unknown) => vi.waitFor(check, { timeout: 60_000, interval: 100 });

/** Holds the launchers, in `native`, and links by the same names to the plain command, in `plain`. */
const home = mkdtempSync(join(tmpdir(), "spirvana-test-"));
const native = join(home, "native");

/** Launchers with resident processes of their own. */
class Site {
  readonly env: NodeJS.ProcessEnv;

  constructor(
    readonly folder: string,
    env = {},
    readonly programs = native,
  ) {
    this.env = { ...process.env, NODE_OPTIONS: "", SPIRVANA_SERVER_FOLDER: folder, ...env };
  }

  static forTest(env = {}, programs = native) {
    const site = new Site(join(scratch(), "servers"), env, programs);
    onTestFinished(() => void site.server("stop"));
    return site;
  }

  server(action: string) {
    return spirvana(["server", action], { env: this.env });
  }

  get pid() {
    return Number(/^process (\d+)/.exec(this.server("status").stdout)?.[1]);
  }

  get served() {
    return Number(/(\d+) commands? served/.exec(this.server("status").stdout)?.[1] ?? 0);
  }

  start(args: string[], options: SpawnOptions = {}) {
    return spawn(join(this.programs, "spirvana"), args, { env: this.env, ...options });
  }

  optimize() {
    return ending(this.start(["-O", example("histogram"), "-o", "-"]));
  }

  shell(script: string, cwd: string, programs = this.programs) {
    const env = { ...this.env, PATH: `${programs}:${process.env.PATH}` };
    const { status, stdout, stderr } = spawnSync("bash", ["-c", script], { cwd, env, timeout: 100_000 });
    return { status, stdout: stdout.toString("latin1"), stderr: String(stderr) };
  }
}

/** It waits for the pipes to close, as Ninja does. */
async function ending(child: ChildProcess) {
  const [bytes, stderr, [status, signal]] = await Promise.all([
    buffer(child.stdout as Readable),
    text(child.stderr as Readable),
    once(child, "close"),
  ]);
  return { status: status ?? signal, bytes, stderr };
}

const SUCCESS = { status: 0, bytes: optimized, stderr: "" };
const shared = new Site(join(home, "servers"));

function isAlive(pid: number) {
  try {
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

beforeAll(() => {
  expect(spirvana(["launcher", native]).status).toBe(0);
  mkdirSync(join(home, "plain"));
  for (const name of Object.keys(PROGRAMS)) symlinkSync(BIN, join(home, "plain", name));
});

afterAll(() => {
  shared.server("stop");
  rmSync(home, { recursive: true });
});

describe("spirvana launcher", () => {
  test("installs every name, and does so again over itself", () => {
    expect(spirvana(["launcher", native]).status).toBe(0);
    expect(readdirSync(native)).toEqual(Object.keys(PROGRAMS).sort());
  });

  test("does not replace another program", () => {
    const cwd = scratch({ "bin/spirv-dis": "the real one" });
    expect(spirvana(["launcher", "bin"], { cwd })).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("another program"),
    });
    expect(readdirSync(join(cwd, "bin"))).toEqual(["spirv-dis"]);
  });

  test("says so if there is no C compiler", () => {
    const cwd = scratch();
    expect(spirvana(["launcher", "bin"], { cwd, env: { PATH: cwd } })).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("needs a C compiler"),
    });
    expect(readdirSync(cwd)).toEqual([]);
  });
});

describe("a user cannot tell the launcher from the plain command", () => {
  const FILES = { "a.spv": input, "in/b é.spv": exampleBytes("skinning"), "in/deep/bad.spv": "?", flags: "-O # all\n" };

  function outcome(script: string, programs: string) {
    const cwd = scratch(FILES);
    const result = shared.shell(script, cwd, programs);
    const files = readdirSync(cwd, { recursive: true, encoding: "utf8" }).map((name) => {
      const found = statSync(join(cwd, name));
      return [name, found.mode, found.isFile() && readFileSync(join(cwd, name), "latin1")];
    });
    return { ...result, files };
  }

  test.each([
    ["spirv-opt @flags a.spv -o out.spv", 1],
    ["cd in; spirv-opt -O 'b é.spv' -o ../out.spv --cache cache; rm -r cache", 1],
    ["ln -s in/deep link; spirv-opt -O link/../b*.spv -o link/../out.spv; rm link", 1],
    ["spirvana -O in '*.spv' --out-dir out --quiet", 1],
    ["spirv-dis a.spv | spirv-as -o - | spirv-opt -O -o /dev/stdout | spirvana stats", 4],
    ["spirv-opt --loop-peeling --print-all -O a.spv -o /dev/null", 1],
    ["spirv-opt --nonsense; echo $?; spirv-as absent; echo $?; spirv-dis dis", 3],
    ["spirv-link a.spv --create-library; spirv-link a.spv a.spv -o twice.spv", 2],
    ["spirv-dis a.spv > /dev/full", 1],
    ["set -o pipefail; spirv-dis a.spv | true", 1],
    ["spirv-dis <&-; spirv-dis a.spv >&-", 2],
    ["printf 'a.spv\\na.spv\\n' | while read name; do spirvana verify $name; echo $name; done", 2],
    ["umask 077; spirvana -O a.spv --out-dir out --quiet; spirvana server stop > /dev/null", undefined],
    ["ulimit -f 1; spirv-opt -O a.spv -o - > out.spv", 0],
    ["spirv-opt -O <(cat a.spv) -o >(cat) | cat", 0],
    ["spirv-opt -O /dev/stdin -o=/dev/fd/1 < a.spv | cat", 0],
    ["ln -s /dev/stdout link; spirv-opt -O a.spv -o link | cat; rm link", 0],
    ["mkfifo pipe; echo -O > pipe & spirv-opt @pipe a.spv -o out.spv; rm pipe", 0],
    ["spirvana reduce a.spv -o out.spv -- false", 0],
  ])("%s", (script, served) => {
    const before = shared.served;
    const launched = outcome(script, native);
    if (served !== undefined) expect(shared.served - before).toBe(served);
    expect(launched).toEqual(outcome(script, join(home, "plain")));
    expect(launched.stderr).not.toContain("internal error");
  });

  test("on a terminal, with the caller's own environment", () => {
    const shown = (programs: string, env = {}) =>
      onTerminal([join(programs, "spirv-dis"), example("histogram")], {
        SPIRVANA_SERVER_FOLDER: shared.folder,
        TERM: "xterm",
        ...env,
      });
    expect(shown(native)).toBe(shown(join(home, "plain")));
    expect([shown(native) === disassemble(input), shown(native, { NO_COLOR: "1" })]).toEqual([
      false,
      disassemble(input),
    ]);
  });

  test.each([
    ["waits for its input", ["-O", "-o", "out.spv"]],
    ["computes", ["fuzz", example("lighting"), "--seed", "1", "--count", "10000", "-o", "out.spv"]],
  ])("Ctrl-C ends a command that %s, and nothing is written", async (_, args) => {
    const cwd = scratch();
    const child = shared.start(args, { cwd });
    await eventually(() => expect(shared.server("status").stdout).toContain("1 running"));
    child.kill("SIGINT");
    expect(await ending(child)).toMatchObject({ status: "SIGINT", stderr: "" });
    await eventually(() => expect(shared.server("status").stdout).toContain("0 running"));
    expect([readdirSync(cwd), await shared.optimize()]).toEqual([[], SUCCESS]);
  });
});

describe("the resident process", () => {
  test("is started by twenty racing launchers once, and by nothing else", async () => {
    const site = Site.forTest();
    spirvana(["-O", "-o", "-"], { input, env: site.env });
    expect((await ending(site.start(["server", "status"]))).bytes.toString()).toBe("no resident process is running\n");
    expect(await Promise.all(Array.from({ length: 20 }, () => site.optimize()))).toEqual(Array(20).fill(SUCCESS));
    expect(site.server("status").stdout).toMatch(/^process \d+, .*: 20 commands served.*\n$/);

    const { pid } = site;
    expect(site.server("stop").stdout).toBe(`process ${pid} stopped\n`);
    await eventually(() => expect(isAlive(pid)).toBe(false));
    expect(readdirSync(site.folder)).toEqual([]);
  });

  test("holds nothing of its starter's, and only its user can reach it", async () => {
    const site = Site.forTest();
    const cwd = scratch();
    site.shell("umask 0; spirvana --version 7> kept", cwd);
    const own = `/proc/${site.pid}`;
    const held = ["cwd", ...readdirSync(`${own}/fd`).map((name) => `fd/${name}`)].map((name) =>
      readlinkSync(`${own}/${name}`),
    );
    expect(held.filter((path) => path.startsWith(cwd))).toEqual([]);
    const modes = [".", ...readdirSync(site.folder)].map((name) => statSync(join(site.folder, name)).mode & 0o777);
    expect(modes).toEqual([0o700, 0o600]);
  });

  test("ends when it has been idle, but not while a command runs", async () => {
    const site = Site.forTest({ SPIRVANA_SERVER_IDLE_SECONDS: "1" });
    const child = site.start(["-O", "-o", "-"]);
    await eventually(() => expect(site.server("status").stdout).toMatch(/1 running.*up ([3-9]|\d\d+) s/));
    const { pid } = site;
    child.stdin?.end(input);
    expect(await ending(child)).toEqual(SUCCESS);
    await eventually(() => expect(isAlive(pid)).toBe(false));
  });

  test("lets a command finish when it is stopped", async () => {
    const site = Site.forTest();
    const child = site.start(["-O", "-o", "-"]);
    await eventually(() => expect(site.server("status").stdout).toContain("1 running"));
    const { pid } = site;
    expect(site.server("stop").stdout).toContain("stops after 1 command");
    child.stdin?.end(input);
    expect(await ending(child)).toEqual(SUCCESS);
    await eventually(() => expect(isAlive(pid)).toBe(false));
  });

  test("if killed, fails its command by name, and its stale socket is replaced", async () => {
    const site = Site.forTest();
    const child = site.start(["-O", "-o", "-"]);
    await eventually(() => expect(site.server("status").stdout).toContain("1 running"));
    const { pid } = site;
    const ended = ending(child);
    process.kill(pid, "SIGKILL");
    await eventually(() => expect(isAlive(pid)).toBe(false));
    child.stdin?.on("error", () => {}).end(input);
    expect(await ended).toEqual({
      status: 70,
      bytes: Buffer.of(),
      stderr: "spirvana: the resident process ended before the command did\n",
    });
    expect([readdirSync(site.folder).length, site.server("status").stdout]).toEqual([
      1,
      "no resident process is running\n",
    ]);
    expect([await site.optimize(), site.served]).toEqual([SUCCESS, 1]);
  });

  test("if frozen, is done without", async () => {
    const site = Site.forTest();
    await site.optimize();
    const { pid } = site;
    process.kill(pid, "SIGSTOP");
    const result = await site.optimize().finally(() => process.kill(pid, "SIGCONT"));
    expect([result, site.served]).toEqual([SUCCESS, 1]);
  });

  test("outlives a module that fills the heap", async () => {
    const site = Site.forTest({ NODE_OPTIONS: "--max-old-space-size=32" });
    const cwd = scratch({
      "in/a.spv": input,
      "in/huge.spv": assemble(shader({ body: "OpStore %count %1i ".repeat(400_000) })),
    });
    expect(site.shell("spirvana -O in --out-dir out --quiet", cwd)).toMatchObject({
      status: 70,
      stderr: expect.stringMatching(/^spirvana: in.huge.spv: out of memory/),
    });
    expect(readFileSync(join(cwd, "out", "a.spv"))).toEqual(optimized);
    expect(site.shell("spirvana verify in/huge.spv", cwd)).toMatchObject({
      status: 70,
      stderr: expect.stringContaining("out of memory"),
    });
    expect([await site.optimize(), site.served]).toEqual([SUCCESS, 3]);
  });

  test("runs one batch after another on further threads, each from its own folder", () => {
    // Source text makes these large enough for threads, and leaves them quick to optimize.
    const large = (text: string) => assemble(shader({ decorations: `OpSourceExtension "${text.padEnd(255_000)}"` }));
    for (const module of [large("first"), large("second")]) {
      const cwd = scratch(Object.fromEntries(Array.from({ length: 100 }, (_, n) => [`in/${n}.spv`, module])));
      expect(shared.shell("spirvana -O in --out-dir out --jobs 2", cwd).stderr).toContain("100 modules written");
      expect(readFileSync(join(cwd, "out/99.spv")).equals(optimize(module).binary)).toBe(true);
    }
  });

  const canUnshare = spawnSync("unshare", ["-rm", "true"]).status === 0;

  test.runIf(canUnshare)("declines a caller that sees other files under the same paths", async () => {
    const site = Site.forTest();
    const cwd = scratch({ "in/a.spv": exampleBytes("skinning"), "private/a.spv": input });
    await site.optimize();
    const result = site.shell(
      "unshare -rm sh -c 'mount --bind private in && spirv-opt -O in/a.spv -o in/out.spv'",
      cwd,
    );
    expect(result).toEqual({ status: 0, stdout: "", stderr: "" });
    expect([readFileSync(join(cwd, "private/out.spv")), existsSync(join(cwd, "in/out.spv"))]).toEqual([
      optimized,
      false,
    ]);
    expect(site.server("status").stdout).toContain("1 command served, 0 running, 1 declined");
  });

  test.each([
    ["that others can enter", (folder: string) => chmodSync(folder, 0o755)],
    [
      "that is a link",
      (folder: string) => {
        rmSync(folder, { recursive: true });
        symlinkSync(scratch(), folder);
      },
    ],
    ...(process.geteuid?.() === 0
      ? [["of another user's", (folder: string) => chownSync(folder, 12345, 0)] as const]
      : []),
  ])("is not started in a folder %s", async (_, spoil) => {
    const site = Site.forTest();
    mkdirSync(site.folder, 0o700);
    spoil(site.folder);
    expect([await site.optimize(), readdirSync(site.folder)]).toEqual([SUCCESS, []]);
    expect(site.server("status")).toMatchObject({ status: 1, stderr: expect.stringContaining("this user's alone") });
  });

  test("of an older installation is not used, and one that cannot start is done without", async () => {
    const root = join(scratch(), 'odd "name" \\ é');
    for (const name of ["bin", "dist", "launcher"])
      cpSync(join(BIN, "..", "..", name), join(root, name), { recursive: true });
    execFileSync(process.execPath, [join(root, "bin", "spirvana.cjs"), "launcher", join(root, "native")], {
      stdio: "ignore",
    });
    const site = Site.forTest({}, join(root, "native"));
    const help = async () => String((await ending(site.start(["--help"]))).bytes);
    expect(await help()).toContain("Print the version");

    const bundle = join(root, "dist", "spirvana.cjs");
    writeFileSync(bundle, readFileSync(bundle, "latin1").replace("Print the version", "Print the VERSION"));
    expect(await help()).toContain("Print the VERSION");

    site.server("stop");
    appendFileSync(join(root, "bin", "spirvana.cjs"), 'if (process.argv[3] === "run") process.exit(1);');
    expect([await site.optimize(), site.served]).toEqual([SUCCESS, 0]);

    rmSync(bundle);
    expect(await site.optimize()).toMatchObject({ status: 70, stderr: expect.stringContaining("has moved") });
  });
});
