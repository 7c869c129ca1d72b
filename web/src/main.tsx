import { QueryClientProvider } from "@tanstack/react-query";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { takeProofFromAddress } from "./api/proof";
import { cache } from "./api/queries";
import { watchForAnotherUser } from "./api/session";
import { showLanguage } from "./i18n";
import { warmUp } from "./markdown/parse";
import { App } from "./shell/App";
import { navigate } from "./shell/router";
import "./styles.css";

takeProofFromAddress();
watchForAnotherUser();
void showLanguage().then(() =>
  createRoot(document.getElementById("root") as HTMLElement).render(
    <StrictMode>
      <QueryClientProvider client={cache}>
        <App />
      </QueryClientProvider>
    </StrictMode>,
  ),
);

// The parser's patterns are compiled at their first use, which would otherwise be while a conversation opens.
setTimeout(warmUp, 800);

// Browsers offer service workers only over HTTPS and on localhost. It waits, so that the first page has the machine.
if (import.meta.env.PROD && "serviceWorker" in navigator) {
  navigator.serviceWorker.onmessage = ({ data }) => navigate(data.open);
  setTimeout(() => navigator.serviceWorker.register("/sw.js").catch(() => undefined), 1500);
}
