import { type Json, run } from "@spirvana/interp";
import { Decoration, decode, decorationOf, partCount, StorageClass, storageOf } from "@spirvana/ir";
import { optimize } from "@spirvana/passes";

/** What a fragment stage gives when a vertex stage's outputs are its inputs. Without names, both go by location. */
export function colours(stages: readonly Uint8Array[], seed: number) {
  const [vertex, fragment] = stages.map((stage) => optimize(stage, { flags: ["--strip-debug"] }).binary);
  const { outputs } = run(vertex, { seed });
  const open = (value: Json): Json => (value === "poison" ? null : Array.isArray(value) ? value.map(open) : value);
  const values: Record<string, Json> = {};
  for (const variable of decode(fragment).entryPoints[0].interface.filter(
    (each) => storageOf(each) === StorageClass.Input,
  )) {
    const [location, component] = [Decoration.Location, Decoration.Component].map(
      (kind) => decorationOf(variable, kind)?.literals[0],
    );
    if (location === undefined) continue;
    const key = `location ${location}${component ? ` component ${component}` : ""}`;
    if (!(key in outputs)) continue;
    const [value, count] = [open(outputs[key]), partCount(variable.valueType.arg0)];
    values[key] = Array.isArray(value) ? (count ? value.slice(0, count) : value[0]) : value;
  }
  const { status, outputs: colour, events } = run(fragment, { inputs: { version: 1, seed, values } });
  return { status, colour, events };
}
