/** The theme that is showing, as Mermaid's settings. */

import type { MermaidConfig } from "mermaid";
import { useSyncExternalStore } from "react";

const TOKENS = ["panel", "raised", "edge", "ink", "muted", "accent"] as const;
const SERIES = ["#3aa597", "#e0a141", "#6b96dc", "#b980c9", "#dd7c70", "#7fb469", "#a09c91", "#d98db1"];
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

function subscribe(listener: () => void) {
  const observer = new MutationObserver(listener);
  observer.observe(document.documentElement, { attributeFilter: ["data-theme"] });
  systemIsDark.addEventListener("change", listener);
  return () => {
    observer.disconnect();
    systemIsDark.removeEventListener("change", listener);
  };
}

/** It changes whenever the colours may have. */
export const useLook = () =>
  useSyncExternalStore(subscribe, () => `${document.documentElement.dataset.theme} ${systemIsDark.matches}`);

const known = new Map<string, MermaidConfig>();

export function configFor(look: string): MermaidConfig {
  if (!known.has(look)) known.set(look, present());
  return known.get(look) as MermaidConfig;
}

function present(): MermaidConfig {
  const probe = document.body.appendChild(document.createElement("span"));
  const [panel = "", raised, edge, ink, muted, accent] = TOKENS.map((token) => {
    probe.style.color = `var(--color-${token})`;
    return getComputedStyle(probe).color;
  });
  const { fontFamily } = getComputedStyle(probe);
  probe.remove();
  const series = SERIES.flatMap((colour, at) => [
    [`pie${at + 1}`, colour],
    [`git${at}`, colour],
    [`cScale${at}`, colour],
    [`cScaleLabel${at}`, "#141413"],
  ]);
  return {
    startOnLoad: false,
    securityLevel: "strict",
    suppressErrorRendering: true,
    theme: "base",
    gantt: { useWidth: 720 },
    fontFamily,
    themeVariables: {
      darkMode: Number(/\d+/.exec(panel)?.[0]) < 128,
      fontFamily,
      fontSize: "14px",
      background: panel,
      primaryColor: raised,
      primaryTextColor: ink,
      primaryBorderColor: accent,
      secondaryColor: panel,
      tertiaryColor: panel,
      lineColor: muted,
      textColor: ink,
      clusterBorder: edge,
      edgeLabelBackground: panel,
      noteBkgColor: raised,
      noteTextColor: ink,
      noteBorderColor: edge,
      useGradient: false,
      dropShadow: "none",
      pieOpacity: 1,
      pieStrokeColor: panel,
      pieOuterStrokeColor: panel,
      pieSectionTextColor: "#141413",
      xyChart: { backgroundColor: panel, plotColorPalette: SERIES.join() },
      ...Object.fromEntries(series),
    },
  };
}
