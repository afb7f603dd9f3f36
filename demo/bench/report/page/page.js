// Lays the report out: the user's own scene first, then a summary, then a section for each case.

const mark = (good, yes, no) =>
  html("span", {class: good === true ? "good" : "bad"}, good === true ? yes : no);

function rivalsPanel(result, caption, median, times, ratios) {
  const rivals = Object.entries(asObject(times)).map(([name, ms]) =>
    ({name, ms, note: ` (${quantity(asObject(ratios)[name]?.median, "x")})`}));
  const subject = {name: asText(result.subject) || asText(result.name), ms: median, note: ""};
  return rivals.length > 0 && panel("rivals", caption, barPlot([subject, ...rivals]));
}

function rivalsPanels(result) {
  const queued = asObject(result.queued);
  const gpuTime = asObjects(result.figures).find(figure => figure.name === "GPU time")?.value;
  return [
    rivalsPanel(result, words.queued, queued.median_ms, queued.baselines, queued.ratios),
    rivalsPanel(result, words.idle, result.median_ms, result.baselines, result.ratios),
    rivalsPanel(result, words.idle_gpu, gpuTime, result.gpu_baselines, result.gpu_ratios)];
}

function methodsPanel(result) {
  const row = (name, times) => [name,
    ...[times.median_ms, times.p99_ms, times.worst_ms].map(ms => quantity(ms, "ms")), percent(times.noise)];
  return isObject(result.queued) && panel("methods", "By each method",
    table(["Method", "Median", "p99", "Worst", "Noise"],
          [row(words.queued, result.queued), row(words.idle, result)]));
}

function scalingPanel(result) {
  const points = asObjects(result.points).filter(point => asSize(point.objects) && asSize(point.ms));
  const names = [...new Set(points.map(point => asText(point.name)))];
  const curves = names.map(name => points.filter(point => asText(point.name) === name)
    .map(point => [point.objects, point.ms]).sort((a, b) => a[0] - b[0]));
  return names.length > 0 && panel("scaling", "Time against object count",
    scalingPlot(curves, budgetOf(result)), legendOf(names));
}

function targetRows(result) {
  const limit = target => (target.at_most === undefined
    ? "at least " + quantity(target.at_least, target.unit)
    : "at most " + quantity(target.at_most, target.unit));
  return [
    ...asObjects(result.targets).map(target => [
      asText(target.name), quantity(target.value, target.unit), limit(target),
      mark(target.met, "met", "missed")]),
    ...asObjects(result.checks).map(check =>
      [asText(check.name), "", "", mark(check.holds, "ok", "failed")])];
}

function findingPanels(result) {
  const targets = targetRows(result);
  const figures = asObjects(result.figures).map(item => [asText(item.name), quantity(item.value, item.unit)]);
  const calls = asObjects(result.calls).map(row => [asText(row.name), quantity(row.median), quantity(row.worst)]);
  return [methodsPanel(result), scalingPanel(result),
          targets.length > 0 && panel("targets", "Targets and checks", table([], targets)),
          figures.length > 0 && panel("figures", "Figures", table([], figures)),
          calls.length > 0 &&
            panel("calls", "Calls in a frame", table(["Function", "Median", "Worst"], calls))];
}

const noteOf = result => asText(result.note) && notice(result.note);
const softwareNotice = () => report.software === true && notice(words.software);
const driverLines = () => [
  html("p", {id: "driver"}, `${asText(report.renderer)}, OpenGL ${asText(report.driver)}`),
  faint(html("code", {}, asText(report.command)))];

function caseSection({result, account, id}) {
  return html("section", {id},
    html("h2", {}, asText(result.name)), faint(account.title), noteOf(result),
    verdictBlock(account), timeTiles(result), account.method && methodLines(account),
    html("div", {class: "panels"}, rivalsPanels(result), framesPanel(result), stackPanel(result),
      account.stages && panel("stages", account.stages.title, stagesTable(result, account)),
      findingPanels(result)));
}

const isUsers = ({account}) =>
  account.level || account.models || account.changes || account.worst_frame || account.hints.length > 0;
const fileOf = ({result}) => asText(asObject(result.level).file).split(/[\\/]/).at(-1) || "Your model";

function usersArticle(entry) {
  const {result, account, id} = entry;
  return html("article", {id},
    html("header", {}, html("p", {class: "brand"}, "Winnow benchmark"), html("h1", {}, fileOf(entry)),
      html("p", {}, account.title), faint(sentences([account.level, asText(result.note)])),
      softwareNotice()),
    levelCards(result, account),
    card("engineers", "For engineers", driverLines(),
      html("div", {class: "panels"}, rivalsPanels(result), findingPanels(result))));
}

function summaryRow({result, account, id}) {
  const times = headlineOf(result);
  const outcome = account.verdict?.outcome ?? "none";
  const outcomes = targetRows(result).map(row => row.at(-1).className === "good");
  if (outcome !== "none") outcomes.push(outcome === "within");
  const faults = outcomes.filter(good => !good).length;
  const [rival] = Object.keys(asObject(times.baselines));
  return [
    html("a", {href: `#${id}`}, asText(result.name)), times === result ? "idle" : "queued",
    quantity(times.median_ms, "ms"), quantity(times.p99_ms, "ms"), percent(times.noise),
    rival && `${rival}: ${quantity(asObject(times.ratios)[rival]?.median, "x")}`,
    outcomes.length > 0 && mark(faults === 0, "all met", `${faults} of ${outcomes.length} not met`)];
}

function summary(cases) {
  return [
    html("header", {}, html("h1", {}, "Winnow benchmark"), driverLines(), softwareNotice()),
    html("section", {class: "summary"}, table(
      ["Case", "Method", "Median", "p99", "Noise", "First baseline's time", "Targets"],
      cases.map(summaryRow)))];
}

const results = asObjects(report.cases);
const cases = words.accounts.map((account, i) => ({result: results[i] ?? {}, account, id: `case-${i}`}));
const users = cases.filter(isUsers);
const others = cases.filter(entry => !isUsers(entry));
if (users.length > 0) document.title = `${fileOf(users[0])} - Winnow benchmark`;
fill(document.querySelector("main"), {}, [
  users.map(usersArticle), (others.length > 0 || users.length === 0) && summary(cases),
  others.map(caseSection)]);
