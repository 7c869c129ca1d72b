import tailwind from "@tailwindcss/vite";
import react from "@vitejs/plugin-react";
import { defineConfig } from "vitest/config";
import { earlyChoices, gzipTwins, serviceWorker, woff2Only } from "./tooling/plugins.ts";
import { apiReference } from "./tooling/reference.ts";

// `npm run dev` forwards to a running `yuba serve`. The Host header is kept, so that it matches the Origin.
const server = { target: `http://127.0.0.1:${process.env.PORT ?? 15000}`, changeOrigin: false };

export default defineConfig({
  plugins: [woff2Only(), react(), tailwind(), earlyChoices(), apiReference(), serviceWorker(), gzipTwins()],
  build: {
    outDir: "../src/yuba/server/static",
    emptyOutDir: true,
    assetsInlineLimit: 0, // The content security policy allows no `data:` fonts.
    modulePreload: { polyfill: false },
    reportCompressedSize: false,
  },
  server: { host: "127.0.0.1", proxy: { "/api": server, "/signin": server } },
  test: { environment: "happy-dom" },
});
