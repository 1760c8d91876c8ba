"""axe-core, which `npm install --prefix tests` fetches."""

from pathlib import Path

from conftest import lacking

AXE = Path(__file__).with_name("node_modules") / "axe-core" / "axe.min.js"


def serious_faults(page, within="html"):
    if not AXE.exists():
        lacking("There is no axe-core; run `npm install --prefix tests --no-package-lock`.")
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text("utf-8"))
    found = page.evaluate("within => axe.run(within, {resultTypes: ['violations']})", within)
    return [
        (fault["id"], node["html"][:120], node["failureSummary"])
        for fault in found["violations"]
        for node in fault["nodes"]
        if node["impact"] in ("serious", "critical")
    ]
