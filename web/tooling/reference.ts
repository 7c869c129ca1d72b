/** Ships Swagger UI and ReDoc, which the server's pages /api/docs and /api/redoc load. */

import { readFileSync } from "node:fs";
import type { Plugin } from "vite";

const COPIED = {
  "swagger.js": "swagger-ui-dist/swagger-ui-bundle.js",
  "swagger.css": "swagger-ui-dist/swagger-ui.css",
  "swagger.license.txt": "swagger-ui-dist/LICENSE",
  "redoc.js": "redoc/bundles/redoc.standalone.js",
  "redoc.license.txt": "redoc/LICENSE",
};
const REMOTE_LOGO = "https://cdn.redoc.ly/redoc/logo-mini.svg";
const START = 'SwaggerUIBundle({url:"/api/openapi.json",dom_id:"#api",validatorUrl:null,deepLinking:true})';

export function apiReference(): Plugin {
  return {
    name: "api-reference",
    apply: "build",
    buildStart() {
      for (const [name, from] of Object.entries(COPIED)) {
        const source = readFileSync(`node_modules/${from}`, "utf8").replace(REMOTE_LOGO, "data:,");
        this.emitFile({ type: "asset", fileName: `reference/${name}`, source });
      }
      this.emitFile({ type: "asset", fileName: "reference/swagger-start.js", source: START });
    },
  };
}
