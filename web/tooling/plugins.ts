/** The build steps that are particular to how Yuba serves the app. */

import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import type { Plugin } from "vite";

/** Writes a `.gz` twin of each compressible file, so that the server never compresses one. */
export function gzipTwins(): Plugin {
  return {
    name: "gzip-twins",
    writeBundle({ dir = "" }, bundle) {
      for (const name of Object.keys(bundle).filter((file) => /\.(html|js|css|svg)$/.test(file))) {
        writeFileSync(join(dir, `${name}.gz`), gzipSync(readFileSync(join(dir, name)), { level: 9 }));
      }
    },
  };
}

/** KaTeX offers each font in three formats, and every supported browser takes the first. */
export function woff2Only(): Plugin {
  return {
    name: "woff2-only",
    enforce: "pre",
    transform: (css, id) =>
      id.endsWith("katex.min.css") ? css.replace(/,url\([^)]+\) format\("(woff|truetype)"\)/g, "") : null,
  };
}

/**
 * Applies the saved theme before the first paint, and has the user's language fetched beside the app and not after it.
 * A module would run too late, and inline scripts are barred.
 */
export function earlyChoices(): Plugin {
  let fileName = "";
  return {
    name: "early-choices",
    apply: "build",
    generateBundle(_, bundle) {
      const chunkOf = (language: string) =>
        Object.values(bundle).find(
          (each) => each.type === "chunk" && each.facadeModuleId?.endsWith(`/i18n/${language}.ts`),
        )?.fileName ?? this.error(`The words of ${language} have no chunk of their own.`);
      const source = `{
const words = ${JSON.stringify({ en: "", zh: chunkOf("zh"), ja: chunkOf("ja") })};
const tags = navigator.languages.map((tag) => tag.split("-")[0]);
try {
  document.documentElement.dataset.theme = localStorage.getItem("yuba.theme") || "system";
  tags.unshift(localStorage.getItem("yuba.language"));
} catch {}
const file = words[tags.find((tag) => tag in words)];
if (file) document.head.append(Object.assign(document.createElement("link"), { rel: "modulepreload", href: "/" + file }));
}`;
      fileName = `assets/early-${createHash("sha256").update(source).digest("hex").slice(0, 8)}.js`;
      this.emitFile({ type: "asset", fileName, source });
    },
    transformIndexHtml: {
      order: "post",
      // Ahead of the style sheet, which a script would wait for.
      handler: (html) => html.replace("</title>", `</title>\n    <script src="/${fileName}"></script>`),
    },
  };
}

/** The worker holds its one page itself, so it needs no cache, and a change to either replaces both. */
export function serviceWorker(): Plugin {
  return {
    name: "service-worker",
    apply: "build",
    buildStart() {
      const page = readFileSync("pwa/unreachable.html", "utf8").replace(
        "<!-- logo -->",
        readFileSync("src/ui/logo.svg", "utf8"),
      );
      const source = `const UNREACHABLE = ${JSON.stringify(page)};\n${readFileSync("pwa/sw.js", "utf8")}`;
      this.emitFile({ type: "asset", fileName: "sw.js", source });
    },
  };
}
