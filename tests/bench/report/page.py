#!/usr/bin/env python3
"""Opens the page that --html writes in a real browser: page.py WINNOW-BENCH [TEST...]

What the browser built is compared with the JSON, the terminal and the Markdown.
"""

import html
import json
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path
from typing import Any, NamedTuple

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[2]
BROWSER = shutil.which("chromium-headless-shell") or shutil.which("chromium")
SKIPPED = 77

# Runs after the page's own script, and leaves its answer in the document.
PROBE = r"""<script>
const all = selector => [...document.querySelectorAll(selector)];
const texts = selector => all(selector).map(node => node.textContent);
const rows = selector => all(`${selector} tr:has(td)`).map(row => [...row.cells].map(cell =>
  (cell.querySelector("bdi, b, summary") ?? cell).textContent.replace("\u00d7", "x")));
const answer = JSON.stringify({main: all("main")[0].innerHTML, found: (() => { %s })()});
document.body.replaceChildren(Object.assign(document.createElement("pre"), {textContent: answer}));
</script>"""


class Shown(NamedTuple):
    terminal: str
    markdown: str
    main: str  # the page's markup, as the browser built it
    found: Any  # what the probe returned


def sample(name: str = "report-v1-level.json") -> dict:
    return json.loads((HERE.parent / name).read_text())


def show(report: dict, probe: str = "") -> Shown:
    """A lone surrogate in the report stands for a byte that is not UTF-8."""
    with tempfile.TemporaryDirectory() as folder:
        stored, page, markdown = (Path(folder, name) for name in ("in.json", "page.html", "out.md"))
        stored.write_bytes(json.dumps(report, ensure_ascii=False).encode(errors="surrogateescape"))
        terminal = subprocess.run(
            [BENCH, "--from", stored, "--html", page, "--markdown", markdown],
            stdout=subprocess.PIPE, check=True).stdout.decode()
        page.write_text(page.read_text("utf-8") + PROBE % probe, "utf-8")
        # Chromium has no sandbox when root runs it, as in a container. The page is our own, and
        # the browser is cut off from the network and the desktop.
        no_bus = {f"DBUS_{bus}_BUS_ADDRESS": "disabled:" for bus in ("SESSION", "SYSTEM")}
        browser = subprocess.run(
            [BROWSER, "--headless", "--no-sandbox", "--disable-gpu", "--no-proxy-server",
             "--disable-background-networking", "--disable-component-update",
             "--host-resolver-rules=MAP * ~NOTFOUND", f"--user-data-dir={folder}/profile",
             "--enable-logging=stderr", "--window-size=360,800", "--dump-dom", page.as_uri()],
            capture_output=True, env=os.environ | no_bus)
        log = browser.stderr.decode(errors="replace")
        answer = re.search(r"<body><pre>(.*)</pre>", browser.stdout.decode(), re.DOTALL)
        complaints = [line for line in log.splitlines() if ":CONSOLE" in line]
        assert answer and not complaints, "\n".join(complaints) or log
        built = json.loads(html.unescape(answer[1]))
        return Shown(terminal, markdown.read_text("utf-8"), built["main"], built.get("found"))


def written(value: float, unit: str = "") -> str:
    """Three significant digits or a whole number, in decimal arithmetic, with halves going up."""
    exact = Decimal(repr(value))
    places = 0
    if exact != exact.to_integral_value():
        rounded = exact.quantize(Decimal(1).scaleb(exact.adjusted() - 2), ROUND_HALF_UP)
        places = max(2 - rounded.adjusted(), 0)
    return f"{exact.quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP):,f} {unit}".strip()


def percent(share: float) -> str:
    return f"{(100 * Decimal(repr(share))).quantize(Decimal(1), ROUND_HALF_UP)}%"


def damaged(tree: Any, chance: random.Random) -> Any:
    """A copy in which about one member in ten is of another type, or absurd."""
    if chance.random() < 0.1:
        return chance.choice([None, -1e308, 1e308, 0, "text", [None, []], {"toString": 1, "valueOf": 1}])
    if isinstance(tree, dict):
        return {key: damaged(value, chance) for key, value in tree.items()}
    return [damaged(value, chance) for value in tree] if isinstance(tree, list) else tree


class Page(unittest.TestCase):
    def assert_row(self, shown: Shown, table: list, name: str, cells: list) -> None:
        """The page's table, the terminal and the Markdown each have a row that starts so."""
        self.assertIn([name, *cells], [[c for c in row if c][:len(cells) + 1] for row in table])
        figures = [re.escape(cell) for cell in cells]
        self.assertRegex(shown.terminal, rf" {' +'.join(figures)} .*{re.escape(name)}")
        self.assertRegex(shown.markdown, rf"\| {re.escape(name)}[^|]* \| {' . '.join(figures)} \|")

    def assert_everywhere(self, shown: Shown, words: str) -> None:
        for text in (shown.terminal, shown.markdown, html.unescape(shown.main)):
            self.assertIn(words, text)

    def test_a_report_without_a_level_has_its_plots(self) -> None:
        main = show(sample("report-v1.json")).main
        for count, pattern in [
            (2, '<section id="case-'),
            (3, "<rect "),  # a case beside its two baselines
            (2, '<figure class="frames">'),
            (2, "<polygon "),  # the stages, less the one that is apart
            (2, ">budget 6 ms</text>"),  # on both plots of the case that has one
            (2, "<circle "),  # time against object count
            (1, r">16 ms \(8×\)<"),
            (1, "This is a software driver"),
            (1, "Over the budget of 6 ms</h2><p>99% of frames take at most 7 ms"),
            (1, "&lt;/script&gt;&lt;b id=injected&gt;&amp;amp;"),
            (0, '<b |NaN|undefined|Infinity| src=| href="[^#]'),
        ]:
            self.assertEqual(len(re.findall(pattern, main)), count, pattern)

    def test_every_way_of_showing_gives_the_numbers_of_the_json(self) -> None:
        report = sample()
        case = report["cases"][0]
        chance = random.Random(1)
        values = [0.5, 2.675, 9.995, 99.95, 100.5, 999.5, 0.09995, -1234.5, 4294967296] + [
            float(f"{chance.randrange(-999, 9999)}{chance.choice('05')}e{chance.randrange(-7, 2)}")
            for _ in range(300)]
        case["figures"] = [{"name": f"f{i}", "value": value, "unit": "ms"}
                           for i, value in enumerate(values) if abs(value) >= 1e-6]
        shown = show(report, """return {
            tables: Object.fromEntries(["changes", "models", "stages", "figures"].map(
              name => [name, rows(`article .${name}`)])),
            order: all("article > section").map(section => section.className),
            tiles: texts("article .tiles dd"), legend: texts(".map .scale span"),
            worst: all(".map .camera")[0].getAttribute("transform"),
            steps: all(".map .step").map(line => [line.textContent, line.getAttribute("stroke")]),
            pictures: all("img, image").map(node => node.src ?? node.href.baseVal),
            too_wide: document.documentElement.scrollWidth > innerWidth};""")
        found, tables = shown.found, shown.found["tables"]

        for figure in case["figures"]:
            name, value = figure["name"], written(figure["value"], "ms")
            self.assertIn([name, value], tables["figures"])
            self.assertRegex(shown.terminal, rf"  {name} +{value}\n")
            self.assertIn(f"| {name} | {value} |", shown.markdown)
        for change in case["changes"][:-1]:
            self.assert_row(shown, tables["changes"], change["text"],
                            [written(change[key], "ms") for key in ("saves_ms", "noise_ms", "ms")])
        for stage in case["queued"]["stages"]:
            self.assert_row(shown, tables["stages"], stage["name"],
                            [written(stage[f"{key}_ms"], "ms") for key in ("median", "p99", "worst")])
        named = [(model["name"] or "(no name)", [model]) for model in case["models"][:10]]
        for name, models in named + [("the other 3 models", case["models"][10:])]:
            share, *counts = (sum(model[key] for model in models) for key in (
                "share", "instances", "triangles", "shadow_triangles", "pixels", "fragments"))
            self.assert_row(shown, tables["models"], name, [percent(share), *map(written, counts)])
        for words in ["(9,000 objects, 8 frames)", "99% of frames take at most 8.13 ms.",
                      "at most 5.75 ms", "The worst frame took 8.13 ms", "12/24/84", "5.63 ms",
                      "did not settle", "run dry in 13%", *(hint["text"] for hint in case["hints"])]:
            self.assert_everywhere(shown, words)

        self.assertEqual(found["order"], ["answer", "changes", "models", "hints", "worst-frame",
                                          "path", "stages", "engineers"])
        self.assertEqual(found["tiles"], ["5.50 ms", "8.13 ms", "8.13 ms", "13%"])
        self.assertEqual(found["legend"][:2], ["4.25 ms", "8.13 ms"])
        self.assertRegex(found["worst"], r"^translate\(8 9\.5\) .* rotate\(74\.48")
        self.assertIn(["Frame 3: 8.13 ms", "rgb(225,29,72)"], found["steps"])
        self.assertIn(["Frame 7: 4.25 ms", "rgb(59,130,246)"], found["steps"])
        self.assertEqual(set(found["pictures"]), {
            case["worst_frame"]["picture"], case["worst_frame"]["overdraw"], case["map"]["picture"]})
        self.assertFalse(found["too_wide"])

    def test_a_users_text_stays_text_among_thousands_of_models(self) -> None:
        markup = "</script><!--<script><img id=injected src=x>\"'`|*_[a](b)&amp;"
        unseen = "\x1b[2J\x07\x9b\u202e\u2066\udcff\udcc0\udc80\r\n# "
        report = sample()
        case = report["cases"][0]
        case["models"] += [dict(case["models"][-1], name=f"prop {i}") for i in range(5000)]
        case["models"][-1]["pixels"] = 10 ** 7
        for model, name in zip(case["models"], [markup, unseen, "W" * 10 ** 5 + "end", "樫の木🌳"]):
            model["name"] = name
        for holder, key in [(report, "renderer"), (report, "command"), (case, "summary"),
                            (case, "note"), (case["level"], "file"), (case["hints"][0], "text"),
                            (case["changes"][1], "text"), (case["changes"][-1], "skipped"),
                            (case["figures"][0], "name"), (case["figures"][0], "unit"),
                            (case["queued"]["stages"][0], "name")]:
            holder[key] = unseen + markup
        case["baselines"] = {unseen + markup: 1}
        case["worst_frame"].update(picture="elsewhere.png", overdraw="data:image/svg+xml;base64,AAAA")
        case["map"].update(picture='data:image/png;base64,"x', x=[3] * 8, y=[4] * 8)
        shown = show(report, """
            const names = () => rows(".models").map(row => row[0]);
            const found = {first: names(), foreign: all("#injected, img, image").length,
                           marks: all(".map .camera, .map .step, .map .look").length,
                           too_wide: document.documentElement.scrollWidth > innerWidth};
            all(".models .more")[0].click();
            found.more = names().length;
            all(".models th button").find(button => button.textContent === "Pixels").click();
            found.most_pixels = names()[0];
            all(".models input")[0].value = "PROP 432";
            all(".models input")[0].dispatchEvent(new Event("input"));
            return {...found, sought: names()};""")
        found = shown.found

        self.assertEqual(found["first"][:4], [
            markup, "\ufffd[2J" + "\ufffd" * 7 + "  # ", "W" * 32 + "..." + "W" * 26 + "end", "樫の木🌳"])
        self.assertEqual(found["first"][10:], ["the other 5,003 models"])
        self.assertEqual((found["foreign"], found["marks"], found["too_wide"]), (0, 1, False))
        self.assertEqual((found["more"], found["most_pixels"]), (110, "prop 4999"))
        self.assertEqual(found["sought"], ["prop 432"] + [f"prop 432{i}" for i in range(10)])
        for text in (shown.terminal, shown.markdown, shown.main):
            self.assertNotRegex(text, "[\0-\t\v-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]|\n# ")
        self.assertIn(markup, shown.terminal)
        self.assertNotRegex(shown.markdown, r"(?<!\\)[<`\[]|data:")
        self.assertLess(max(len(shown.terminal), len(shown.markdown)), 10000)

    def test_members_of_the_wrong_type_do_no_harm(self) -> None:
        report = sample()
        chance = random.Random(2)

        def damage(times: dict) -> dict:
            needed = {"name", "median_ms", "p99_ms", "baselines"}  # or the report is refused
            return {key: value if key in needed else damage(value) if key == "queued"
                    else damaged(value, chance) for key, value in times.items()}

        report["cases"] = [damage(case) for case in report["cases"] * 25]
        shown = show(report, 'return all("[id^=case-]").length;')
        self.assertEqual(shown.found, len(report["cases"]))
        for text in (shown.terminal, shown.markdown, re.sub('"data:[^"]*', "", shown.main)):
            self.assertFalse(re.findall(r".{0,60}(?:NaN|\bnan|undefined|Infinity|null|\[object)", text)[:3])

    def test_every_scope_in_the_sources_is_explained(self) -> None:
        sources = [path.read_text("utf-8") for folder in ("engine", "demo/app", "demo/scenes")
                   for path in (ROOT / folder).rglob("*.c")]
        names = set(re.findall(r'wn_(?:scope|profiler)_begin\([^,;]+, "([^"]+)"', "".join(sources)))
        self.assertLessEqual({"drawing", "simulation"}, names)
        explained = re.findall(r'\{"([^"]+)",', (ROOT / "demo/bench/report/stages.c").read_text())
        self.assertEqual(names, set(explained), "demo/bench/report/stages.c explains each scope")


if __name__ == "__main__":
    if not BROWSER:
        print("Skipped: there is no Chromium.")
        sys.exit(SKIPPED)
    BENCH = sys.argv.pop(1)
    unittest.main()
