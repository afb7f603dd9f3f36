#!/usr/bin/env python3
"""Plots the headline culling cases from winnow-bench's JSON, and rewrites their table in a page.

The table goes between the lines <!-- speed: start --> and <!-- speed: end -->. Several reports
must come from one driver, and a later one's case replaces an earlier one's.
It needs Matplotlib (Debian's python3-matplotlib).
"""

import argparse
import io
import json
import math
import re
import sys
from pathlib import Path
from typing import NamedTuple

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

DOCS = Path(__file__).resolve().parents[2] / "docs"
START, END = "<!-- speed: start -->", "<!-- speed: end -->"

CASES = {
    "ground": "a camera on a plain",
    "overview": "all in view",
    "ten-times": "a larger plain",
    "moving": "many move",
    "jumps": "a few jump far",
    "streaming": "cells come and go",
    "vista": "most too small to draw",
    "cascades": "with four shadow views",
}
BASELINES = ["cull-twice", "cull-twice-tuned", "cpu"]
# The target that is a case's own, by its name in the report.
TARGETS = {"faster than cull-twice": "{} cull-twice's speed", "time over ground's": "{} ground's time"}

PAPER, INK, FAINT = "#ffffff", "#1f2328", "#59636e"
IN_THE_DARK = {PAPER: "#0d1117", INK: "#f0f6fc", FAINT: "#9198a1"}
BARS = {"Winnow": "#2f7ed8", "cull-twice": "#8c96a3", "CPU loop": "#d99a2b"}


class Run(NamedTuple):
    driver: str
    caveat: str
    cases: list[dict]  # with their queued times in place of the others, where they have both


def written(value: float) -> str:
    """Three significant digits or a whole number, with halves going up, as in the reports."""
    decimals = 0
    while value != int(value) and value * 10 ** (decimals + 1) < 999.5:
        decimals += 1
    return f"{math.floor(value * 10 ** decimals + 0.500000001) / 10 ** decimals:,.{decimals}f}"


def load(paths: list[Path]) -> Run:
    reports = [json.loads(path.read_bytes()) for path in paths]
    drivers = {f"{report['renderer']}, OpenGL {report['driver']}" for report in reports}
    if len(drivers) > 1:
        raise ValueError(f"the reports are from different drivers: {'; '.join(sorted(drivers))}")
    found = {case["name"]: case | case.get("queued", {})
             for report in reports for case in report["cases"]}
    missing = [name for name in CASES if name not in found]
    if len(missing) == len(CASES):
        raise ValueError(f"the reports have none of these cases: {' '.join(missing)}")
    if missing:
        print(f"warning: the reports lack these cases: {' '.join(missing)}", file=sys.stderr)

    cases = [found[name] for name in CASES if name in found]
    methods = {"queued" in case for case in cases}
    if len(methods) > 1:
        raise ValueError("some cases have queued times and some have none")
    caveats = [
        (reports[0]["software"], "A software driver, not a GPU: it runs on the same cores as the CPU loop."),
        (True in methods, "Frames were queued on a busy GPU, and timed by its timestamps."),
        (not all(report["usual_sizes"] for report in reports), "Not at the usual sizes.")]
    return Run(drivers.pop(), " ".join(text for holds, text in caveats if holds), cases)


def draw_case(axes: Axes, case: dict) -> None:
    times = [case["median_ms"], case["baselines"]["cull-twice"], case["baselines"]["cpu"]]
    bars = axes.barh(list(BARS), times, height=0.72, color=list(BARS.values()))
    axes.bar_label(bars, [f"{written(ms)} ms" for ms in times], padding=4)[0].set_weight("bold")
    axes.set(xlim=(0, 1.25 * max(times)), xticks=[], frame_on=False)
    axes.invert_yaxis()
    axes.tick_params(length=0, labelcolor=FAINT)
    place = {"xy": (0, 1), "xycoords": "axes fraction", "textcoords": "offset points"}
    axes.annotate(case["name"], xytext=(-4, 5), ha="right", weight="bold", **place)
    axes.annotate(f"{case['objects']:,} objects, {CASES[case['name']]}", xytext=(0, 5), color=FAINT,
                  **place)


def plot(run: Run) -> str:
    matplotlib.rcParams.update({"font.size": 9.5, "text.color": INK, "text.parse_math": False,
                                "svg.hashsalt": "winnow"})
    rows = (len(run.cases) + 1) // 2
    height = 1.1 + 1.1 * rows
    figure = Figure(figsize=(8.6, height), facecolor=PAPER)
    grid = figure.add_gridspec(rows, 2, left=0.115, right=0.99, bottom=0.12 / height,
                               top=1 - 1.35 / height, hspace=0.55, wspace=0.3)
    for index, case in enumerate(run.cases):
        draw_case(figure.add_subplot(grid[index]), case)
    figure.text(0.02, 1 - 0.34 / height, "Time to cull a frame", size=14, weight="bold")
    figure.text(0.985, 1 - 0.34 / height, "Medians. Shorter is better; each case has its own scale.",
                color=FAINT, ha="right")
    figure.text(0.02, 1 - 0.48 / height, f"{run.driver}\n{run.caveat}", va="top", linespacing=1.5)

    svg = io.StringIO()
    figure.savefig(svg, format="svg", metadata={"Date": None, "Creator": None})
    # The picture brings its own paper, so it can be read where this rule and the page disagree.
    dark = "".join(f'[style*="fill: {light}"]{{fill: {other} !important}}'
                   for light, other in IN_THE_DARK.items())
    return svg.getvalue().replace("</style>", f"@media (prefers-color-scheme: dark){{{dark}}}</style>", 1)


def target_cells(case: dict) -> list[str]:
    for target in case.get("targets", []):
        if target["name"] in TARGETS:
            bound = "at_most" if "at_most" in target else "at_least"
            limit = f"{bound.replace('_', ' ')} {target[bound]:g}×"
            return [TARGETS[target["name"]].format(limit),
                    f"{'met' if target['met'] else '**missed**'}: {written(target['value'])}×"]
    return ["", ""]


def table(run: Run) -> str:
    rows = [["Case", "Objects", "Winnow", *(f"`{name}`" for name in BASELINES), "Target", "Result"]]
    for case in run.cases:
        rows.append([f"`{case['name']}`", f"{case['objects']:,}", f"{written(case['median_ms'])} ms",
                     *(f"{written(case['ratios'][name]['median'])}×" for name in BASELINES),
                     *target_cells(case)])
    lines = [f"| {' | '.join(row)} |" for row in rows]
    lines.insert(1, "|---|--:|--:|--:|--:|--:|---|---|")
    driver = re.sub(r"[\\`*_\[\]<>|&~#$]", r"\\\g<0>", run.driver)
    return "\n".join([*lines, "", f"{driver}. {run.caveat}".strip(),
                      "A baseline's column is the median of its time over Winnow's, frame by frame:",
                      "above 1×, Winnow is faster."])


def with_table(page: Path, run: Run) -> str:
    before, start, rest = page.read_text("utf-8").partition(START)
    _, end, after = rest.partition(END)
    if not end:
        raise ValueError(f"{page} lacks the line {START}, or {END} after it")
    return f"{before}{start}\n\n{table(run)}\n\n{end}{after}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reports", nargs="+", type=Path, metavar="REPORT.json")
    parser.add_argument("--page", type=Path, default=DOCS / "performance.md",
                        help="default: docs/performance.md")
    parser.add_argument("--plot", type=Path, default=DOCS / "images" / "speed.svg",
                        help="default: docs/images/speed.svg")
    arguments = parser.parse_args()
    try:
        run = load(arguments.reports)
        page = with_table(arguments.page, run)
        arguments.plot.write_text(plot(run), "utf-8")
        arguments.page.write_text(page, "utf-8")
    except KeyError as member:
        sys.exit(f"{parser.prog}: a report lacks the member {member}")
    except (OSError, ValueError) as cause:
        sys.exit(f"{parser.prog}: {cause}")


if __name__ == "__main__":
    main()
