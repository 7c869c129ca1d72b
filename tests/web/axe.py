"""Checks a page with axe."""

from pathlib import Path

AXE = Path(__file__).parents[2] / "web/node_modules/axe-core/axe.min.js"
THEMES = ("light", "dark", "warm")
_RUN = """async ([themes, selector]) => {
    const root = document.documentElement, before = root.dataset.theme, found = [];
    const isGrave = ({impact}) => impact === "serious" || impact === "critical";
    const isUsual = ({enabled, tags}) => enabled && !tags.includes("experimental") && !tags.includes("deprecated");
    const grave = axe._audit.rules.filter(isUsual).filter(isGrave).map(({id}) => id);
    for (const [index, theme] of (themes.length ? themes : [before]).entries()) {
        root.dataset.theme = theme;
        for (const animation of document.getAnimations()) {
            if (animation.effect.getComputedTiming().endTime < Infinity) animation.finish();
        }
        const runOnly = index ? ["color-contrast", "link-in-text-block"] : grave;
        const options = {runOnly, resultTypes: ["violations"], iframes: false, preload: false};
        for (const {id, nodes} of (await axe.run(selector ?? document, options)).violations) {
            for (const {html, failureSummary} of nodes)
                found.push(`${theme}, ${id}: ${html.slice(0, 200)} ${failureSummary}`);
        }
    }
    root.dataset.theme = before;
    return found;
}"""


def assert_accessible(page, themes=(), within=None):
    """Fails on a serious or critical violation in the page as it is now, or in the part that a CSS selector names.

    With `themes=THEMES` the colours are checked in each theme, which takes about twice as long.
    """
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"() => {{ {AXE.read_text('utf-8')} }}")
    found = page.evaluate(_RUN, [list(themes), within])
    assert not found, "\n\n".join([page.url, *found])
