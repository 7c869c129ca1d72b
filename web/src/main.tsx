import { QueryClientProvider } from "@tanstack/react-query";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { takeProofFromAddress } from "./api/proof";
import { cache } from "./api/queries";
import { watchForAnotherUser } from "./api/session";
import { showLanguage } from "./i18n";
import { App } from "./shell/App";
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
