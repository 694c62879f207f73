// The one format in which work is stored in the browser and carried by a link.
import { environments } from "@spirvana/validate/environments";
import { fromUint8Array, toUint8Array } from "js-base64";
import * as v from "valibot";
import { type Settings, STAGES, type Work } from "./work.js";

/** All that it takes to bring the page back. */
export interface Saved {
  /** The last is the open one. A binary has no text, which can be made again. */
  readonly works: readonly Work[];
  readonly settings: Settings;
  readonly tab: string;
  readonly step: number;
}

const VERSION: number = 1;

const SCHEMA = v.object({
  version: v.literal(VERSION),
  works: v.pipe(
    v.array(
      v.object({
        name: v.string(),
        origin: v.picklist(["example", "opened", "edited"]),
        text: v.string(),
        binary: v.optional(v.pipe(v.string(), v.transform(toUint8Array))),
        stage: v.optional(v.picklist(STAGES)),
        constants: v.record(v.string(), v.string()),
      }),
    ),
    v.nonEmpty(),
  ),
  settings: v.object({
    preset: v.picklist(["-O", "-Os"]),
    float: v.picklist(["exact", "finite", "fast"]),
    strip: v.boolean(),
    target: v.picklist(environments().map(({ name }): string => name)),
  }),
  tab: v.string(),
  step: v.pipe(v.number(), v.integer(), v.minValue(0)),
});

export function writeSaved(saved: Saved): string {
  const plain = (work: Work): object =>
    work.binary ? { ...work, text: "", binary: fromUint8Array(work.binary) } : work;
  return JSON.stringify({ version: VERSION, ...saved, works: saved.works.map(plain) });
}

/** Gives nothing for what is damaged, or of another version. */
export function readSaved(json: string): Saved | undefined {
  try {
    return v.parse(SCHEMA, JSON.parse(json));
  } catch {
    return undefined;
  }
}
