import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir, userInfo } from "node:os";
import { join } from "node:path";

/** Starts nginx on loopback, as a store that takes GET and PUT. It may take a moment to listen. */
export async function startHttpCache(): Promise<{ url: string; stop(): Promise<unknown> }> {
  const folder = mkdtempSync(join(tmpdir(), "nginx-"));
  const address = `127.0.0.1:${await freePort()}`;
  const temporaries = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (kind): string => `${kind}_temp_path ${kind};`,
  );
  writeFileSync(
    join(folder, "nginx.conf"),
    `daemon off; master_process off; user ${userInfo().username}; pid nginx.pid; events {}
    http {
      access_log off; ${temporaries.join(" ")}
      server { listen ${address}; root store; dav_methods PUT; create_full_put_path on; client_max_body_size 0; log_not_found off; }
    }`,
  );
  const server = spawn("nice", ["nginx", "-p", folder, "-c", "nginx.conf", "-e", "stderr"], {
    stdio: ["ignore", 2, 2],
  });
  const ended = once(server, "exit");
  return {
    url: `http://${address}`,
    stop(): Promise<unknown> {
      server.kill();
      return ended;
    },
  };
}

async function freePort(): Promise<number> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}
