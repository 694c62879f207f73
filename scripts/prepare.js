// npm runs this when it installs the repository from git. The workspace is pnpm's, so it has pnpm build the command.
import { execSync } from "node:child_process";
import { readFileSync } from "node:fs";

// biome-ignore lint/suspicious/noUndeclaredEnvVars: this is no task of turbo's
if (!process.env.npm_config_user_agent?.startsWith("pnpm/")) {
  const { packageManager } = JSON.parse(readFileSync("package.json", "utf8"));
  // A global install would otherwise be inherited by npx.
  const options = { stdio: ["ignore", 2, 2], env: { ...process.env, npm_config_global: "false" } };
  const pnpm = `npx --yes ${packageManager}`;
  execSync(`${pnpm} install --frozen-lockfile --config.confirmModulesPurge=false --filter @spirvana/cli...`, options);
  execSync(`${pnpm} --filter @spirvana/cli run build`, options);
}
