/** The id of a rule's line in rules.html. Several lines share a name, and differ in their patterns. */
export function ruleAnchor(name: string, pattern: string): string {
  return `${name}:${pattern.replace(/[^\w(),.+-]/g, "")}`;
}
