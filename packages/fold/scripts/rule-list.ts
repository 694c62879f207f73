// Writes out the tables as docs/rules.md. A test keeps that page current.
import { FloatClass } from "../src/language/float-classes.js";
import { Liberty } from "../src/language/liberty.js";
import type { Condition, Rule } from "../src/language/rule.js";
import type { Table } from "../src/language/table.js";
import { show } from "../src/language/terms.js";
import { allRules, allTables, ruleNames } from "../src/rules/index.js";

/** A mask as the fewest names of an enum, largest first. */
function spell(mask: number, names: typeof FloatClass | typeof Liberty): string {
  const size = (bits: number): number => bits.toString(2).replaceAll("0", "").length;
  const members = Object.entries(names).filter((entry): entry is [string, number] => typeof entry[1] === "number");
  const found: string[] = [];
  let rest = mask;
  for (const [name, bits] of members.sort((a, b): number => size(b[1]) - size(a[1]))) {
    if (bits === 0 || (rest & bits) !== bits) continue;
    found.push(name);
    rest &= ~bits;
  }
  return found.join(", ");
}

function describe(condition: Condition): string {
  switch (condition.test) {
    case "holds":
      return `\`${show(condition.term)}\``;
    case "never":
      return `\`${show(condition.term)}\` never ${spell(condition.classes, FloatClass)}`;
    case "defined":
      return `\`${show(condition.term)}\` not poison`;
    case "may":
      return spell(condition.liberties, Liberty) + (condition.term ? ` on \`${show(condition.term)}\`` : "");
    case "narrower":
      return `\`${show(condition.term)}\` narrower than \`${show(condition.other)}\``;
    case "any":
      return `(${condition.conditions.map(describe).join(" or ")})`;
    case "all":
      return `(${condition.conditions.map(describe).join(" and ")})`;
    case "where":
      return `where \`${show(condition.term)}\` is ${condition.outcome}, ${describe(condition.condition)}`;
    case "shrinks":
      return "shrinks";
  }
}

function section({ title, rules }: Table): string {
  const row = ({ name, pattern, result, conditions }: Rule): string =>
    `| ${name} | \`${show(pattern)}\` | \`${show(result)}\` | ${conditions.map(describe).join("; ")} |`;
  return [
    `## ${title}`,
    "",
    "| Name | Pattern | Becomes | When |",
    "| --- | --- | --- | --- |",
    ...rules().map(row),
  ].join("\n");
}

export function ruleList(): string {
  return `# Rules

<!-- Generated from packages/fold/src/rules. To refresh: npx vitest run rule-list --update -->

These are the ${allRules().length} rewrite rules, under ${ruleNames().length} names. \`--disable-rule NAME\` turns off the rules of one name.
[Writing and proving rules](writing-rules.md) explains the notation, and [Float modes](float-modes.md) the liberties such as NSZ.

\`x\`, \`y\` and \`z\` are any values, \`p\` and \`q\` booleans, and \`c\`, \`d\` and \`e\` constants. A rule serves every width, scalars and
vectors, and commuted operands. None adds to the instruction count, and one marked "shrinks" fires only if it lowers it.
Constant evaluation and the collapsing of shuffles, inserts, extracts and constructs need no table, and are not listed.

${allTables().map(section).join("\n\n")}
`;
}
