import { expect, test } from "vitest";
import { ruleList } from "../../scripts/rule-list.js";

test("docs/rules.md lists the tables as they are", async () => {
  await expect(ruleList()).toMatchFileSnapshot("../../../../docs/rules.md");
});
