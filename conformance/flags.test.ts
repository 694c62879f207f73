import { expect, test } from "vitest";
import { run, spirvana } from "./support/programs.js";

const UNLISTED = [
  "--code-sink",
  "--eliminate-dead-members",
  "--fix-opextinst-opcodes",
  "--fix-storage-class",
  "--inline-entry-points-opaque",
  "--interpolate-fixup",
  "--remove-dont-inline",
];

const flagsIn = (help: string) => Array.from(help.matchAll(/^ {2}(?:-\w, )?(--?\w[\w-]*)/gm), ([, flag]) => flag);

test("every flag of spirv-opt has an answer", () => {
  const theirs = flagsIn(run("spirv-opt", "--help"));
  const ours = flagsIn(spirvana("-h"));
  expect(theirs.length).toBeGreaterThan(80);
  expect([...theirs, ...UNLISTED].filter((flag) => !ours.includes(flag))).toEqual([]);
});

test("every target environment of spirv-opt is known", () => {
  const names = /\{(vulkan[^}]*)\}/.exec(run("spirv-opt", "--help"))?.[1]?.split(/[\s|]+/) ?? [];
  expect(names.length).toBeGreaterThan(20);
  for (const name of names) spirvana("as", `--target-env=${name}`, "-o", "-");
});
