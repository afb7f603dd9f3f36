// Lays the report out: a summary, then a section for each case.

const list = value => (Array.isArray(value) ? value.filter(item => item !== null) : []);
const swatch = index => html("span", {class: "swatch", style: `background: ${colour(index)}`});
const panel = (kind, caption, ...content) =>
  html("figure", {class: kind}, html("figcaption", {}, caption), ...content);
const verdict = (good, yes, no) => html("span", {class: good ? "good" : "bad"}, good ? yes : no);

function table(headings, rows) {
  const row = (tag, cells) => html("tr", {}, cells.map(cell => html(tag, {}, cell)));
  return html("table", {}, headings.length > 0 && row("th", headings), rows.map(r => row("td", r)));
}

function rivalsPanel(result, caption, median, times, ratios) {
  const rivals = Object.entries(times ?? {}).map(([name, ms]) =>
    ({name, ms, note: ` (${quantity(ratios?.[name]?.median, "x")})`}));
  const subject = {name: result.subject ?? result.name, ms: median, note: ""};
  return rivals.length > 0 && panel("rivals", caption, barPlot([subject, ...rivals]));
}

function rivalsPanels(result) {
  const gpuTime = list(result.figures).find(figure => figure.name === "GPU time")?.value;
  return [
    rivalsPanel(result, "Median time, beside the baselines", result.median_ms, result.baselines,
                result.ratios),
    rivalsPanel(result, "Between GPU timestamps", gpuTime, result.gpu_baselines, result.gpu_ratios)];
}

function framesPanel(result) {
  const times = list(result.frames_ms);
  return times.length > 1 &&
    panel("frames", "Time of each frame", framePlot(times, result.budget?.ms));
}

function stagePanels(result) {
  const stages = list(result.stages);
  const stacked = stages.filter(stage => !stage.apart);
  const layers = stacked.map(stage => ({name: stage.name, times: list(stage.frames_ms)}));
  const rows = stages.map(stage => [
    stage.apart ? `${stage.name} (not in the frame)` : [swatch(stacked.indexOf(stage)), stage.name],
    ...[stage.median_ms, stage.p99_ms, stage.worst_ms].map(ms => quantity(ms, "ms"))]);
  return layers.length > 0 && [
    panel("stack", "GPU time by stage, stacked", stackPlot(layers, result.budget?.ms)),
    panel("stages", "Stages", table(["Stage", "Median", "p99", "Worst"], rows))];
}

function scalingPanel(result) {
  const points = list(result.points).filter(point => point.objects > 0 && point.ms > 0);
  const names = [...new Set(points.map(point => point.name))];
  const curves = names.map(name => points.filter(point => point.name === name)
    .map(point => [point.objects, point.ms]).sort((a, b) => a[0] - b[0]));
  return names.length > 0 && panel("scaling", "Time against object count",
    scalingPlot(curves, result.budget?.ms),
    html("p", {class: "legend"}, names.map((name, i) => html("span", {}, swatch(i), name))));
}

function verdictsOf(result) {
  const limit = target => (target.at_most === undefined
    ? "at least " + quantity(target.at_least, target.unit)
    : "at most " + quantity(target.at_most, target.unit));
  const budget = result.budget && [
    "99th percentile", quantity(result.p99_ms, "ms"), "budget " + quantity(result.budget.ms, "ms"),
    verdict(result.budget.met, "within", "over")];
  return [
    ...(budget ? [budget] : []),
    ...list(result.targets).map(target => [
      target.name, quantity(target.value, target.unit), limit(target),
      verdict(target.met, "met", "missed")]),
    ...list(result.checks).map(check => [check.name, "", "", verdict(check.holds, "ok", "failed")])];
}

function findingPanels(result) {
  const verdicts = verdictsOf(result);
  const figures = list(result.figures).map(item => [item.name, quantity(item.value, item.unit)]);
  const calls = list(result.calls).map(row => [row.name, quantity(row.median), quantity(row.worst)]);
  return [verdicts.length > 0 && panel("verdicts", "Targets and checks", table([], verdicts)),
          figures.length > 0 && panel("figures", "Figures", table([], figures)),
          calls.length > 0 &&
            panel("calls", "Calls in a frame", table(["Function", "Median", "Worst"], calls))];
}

function caseSection(result, index) {
  const objects = result.objects ? `${quantity(result.objects)} objects, ` : "";
  return html("section", {id: `case-${index}`},
    html("h2", {}, result.name),
    html("p", {class: "faint"}, `${result.summary} (${objects}${quantity(result.frames)} frames)`),
    result.note !== undefined && html("p", {class: "notice"}, `${result.note}`),
    html("div", {class: "panels"}, stagePanels(result), rivalsPanels(result), framesPanel(result),
         scalingPanel(result), findingPanels(result)));
}

function summaryRow(result, index) {
  const outcomes = verdictsOf(result).map(row => row.at(-1));
  const faults = outcomes.filter(outcome => outcome.className === "bad").length;
  const [rival] = Object.keys(result.baselines);
  return [
    html("a", {href: `#case-${index}`}, result.name), quantity(result.median_ms, "ms"),
    quantity(result.p99_ms, "ms"), quantity(100 * result.noise, "%"),
    rival ? `${rival}: ${quantity(result.ratios?.[rival]?.median, "x")}` : "",
    outcomes.length > 0 &&
      verdict(faults === 0, "all met", `${faults} of ${outcomes.length} not met`)];
}

const report = JSON.parse(document.getElementById("report").textContent);
fill(document.querySelector("main"), {}, [
  html("p", {id: "driver"}, `${report.renderer}, OpenGL ${report.driver}`),
  html("p", {class: "faint"}, html("code", {}, report.command)),
  report.software && html("p", {class: "notice"},
    "This is a software driver: its times are the CPU's, and are no guide to a GPU's."),
  html("section", {}, table(["Case", "Median", "p99", "Noise", "First baseline's time", "Targets"],
                            report.cases.map(summaryRow))),
  report.cases.map(caseSection)]);
