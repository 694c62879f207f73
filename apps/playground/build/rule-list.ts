import { readFileSync } from "node:fs";
import { Marked, type Tokens } from "marked";
import type { Plugin } from "vite";
import { ruleAnchor } from "../src/panels/rule-anchor.ts";

/** Puts the manual's list of rules into rules.html, with an id on each line. */
export function ruleList(): Plugin {
  return {
    name: "rule-list",
    transformIndexHtml: (page: string): string => page.replace("<!-- docs/rules.md -->", render),
  };
}

function render(): string {
  const ids = new Set<string>();
  const marked = new Marked({
    // The rest of the manual is not served with the page.
    renderer: { link: ({ text }: Tokens.Link): string => text },
    walkTokens(token): void {
      if (token.type !== "table") return;
      for (const [name, pattern] of token.rows as [Tokens.TableCell, Tokens.TableCell][]) {
        const id = ruleAnchor(name.text, pattern.text.replaceAll("`", ""));
        if (!ids.has(id)) name.tokens.unshift({ type: "html", raw: "", text: `<a id="${id}"></a>` });
        ids.add(id);
      }
    },
  });
  return marked.parse(readFileSync(new URL("../../../docs/rules.md", import.meta.url), "utf8"), { async: false });
}
