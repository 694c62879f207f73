// Lists a module's bindings and the layout of its buffers, with @spirvana/ir alone. Usage: main.ts FILE.spv
import { readFileSync } from "node:fs";
import { decode, type Module, type Reflection, reflect, verify } from "@spirvana/ir";

const module: Module = decode(readFileSync(process.argv[2] ?? "examples/skinning.spv"));
verify(module);
const { bindings, structs }: Reflection = reflect(module);

for (const { set, binding, kind, access, name, type } of bindings) {
  console.log(`set ${set}, binding ${binding}: ${name ?? "(unnamed)"}, ${kind}, ${access}`);
  const members = type.kind === "struct" ? structs[type.struct]?.members : undefined;
  for (const member of members ?? []) console.log(`  ${member.name} at byte ${member.offset}`);
}
