// Lays out a case's account (see account.h), with the bars, pictures and plots that go with it.

// As WN_SHOW_LEVELS and WN_SHOW_OVERDRAW paint them.
const LEVEL_COLOURS = ["#3fb950", "#e3c92b", "#f0883e", "#e5484d", "#a371f7", "#3b82f6", "#2dd4bf",
                       "#c9d1d9"];
const OVERDRAW_COLOURS = ["#0027bc", "#0088a0", "#00da3f", "#fff300", "#ff0000", "#ffffff"];
const OVERDRAW_COUNTS = ["1", "2", "4", "8", "16", "32+"];
const ROWS_AT_ONCE = 100;

const headlineOf = result => (isObject(result.queued) ? result.queued : result);
const budgetOf = result => asSize(asObject(result.budget).ms);
const sentences = list => (list ?? []).join(" ");
const span = (kind, from, to) => html("span",
  {class: kind, style: `left: ${100 * Math.min(from, to)}%; width: ${100 * Math.abs(to - from)}%`});

function verdictBlock({verdict, remedy}) {
  return verdict && html("div", {class: `verdict ${verdict.outcome}`},
    html("h2", {}, verdict.heading), html("p", {}, verdict.text),
    remedy && html("div", {class: "remedy"}, html("h3", {}, remedy.heading),
      remedy.changes && html("ul", {}, remedy.changes.map(change => html("li", {}, change))),
      html("p", {}, remedy.text)));
}

function timeTiles(result) {
  const times = headlineOf(result);
  const tile = (name, text) => html("div", {}, html("dt", {}, name), html("dd", {}, text));
  return html("dl", {class: "tiles"},
    tile("Median frame", quantity(times.median_ms, "ms")), tile("99% of frames", quantity(times.p99_ms, "ms")),
    tile("Worst frame", quantity(times.worst_ms, "ms")), tile("Noise", percent(times.noise)));
}

const methodLines = ({method, warnings = []}, start = "") => [
  warnings.map(text => notice(text)),
  html("p", {class: "faint method"}, `${start}${method ? words.queued : words.idle}. ${sentences(method)}`)];

function answerCard(result, account) {
  const picture = asPicture(asObject(result.worst_frame).picture);
  return html("section", {class: "answer"},
    html("div", {class: "halves"}, html("div", {}, verdictBlock(account), timeTiles(result)),
      picture && html("img", {src: picture, alt: "The worst frame"})),
    methodLines(account, `On ${asText(report.renderer)}. `));
}

// ---- What would help ----

function changesCard(result, {changes}) {
  if (!changes) return false;
  const measured = asObjects(result.changes).map(change => {
    const saves = asNumber(change.saves_ms);
    return {saves: Math.sign(saves || 0) * asSize(Math.abs(saves)), noise: asSize(change.noise_ms)};
  });
  const low = -largest(measured.map(({saves, noise}) => noise - saves));
  const high = largest(measured.map(({saves, noise}) => saves + noise));
  const place = ms => (ms - low) / (high - low || 1);
  const bar = ({saves, noise} = {saves: 0, noise: 0}) => html("div", {class: "bar"},
    span(Math.abs(saves) <= noise ? "chance" : saves > 0 ? "gain" : "loss", place(0), place(saves)),
    noise > 0 && span("whisker", place(saves - noise), place(saves + noise)));
  const rows = changes.rows.map((row, i) => tableRow("td",
    [[html("bdi", {}, row.name), row.remark && html("small", {}, row.remark)], bar(measured[i]), ...row.cells],
    row.remark ? "doubtful" : ""));
  return card("changes", changes.title, faint(changes.note),
    scroller(html("table", {}, tableRow("th", [changes.heading, "", ...changes.columns]), rows)));
}

// ---- What costs ----

function levelsCell(model, text) {
  const levels = asObjects(model.levels).slice(0, LEVEL_COLOURS.length);
  const part = (level, i) => html("span",
    {style: `flex: ${100 * asSize(level.instances)}; background: ${LEVEL_COLOURS[i]}`});
  const line = (level, i) => html("div", {}, swatch(LEVEL_COLOURS[i]),
    `${quantity(level.instances)} with ${quantity(level.triangles)} triangles`);
  return html("details", {},
    html("summary", {}, html("span", {class: "text"}, text), html("span", {class: "levels"}, levels.map(part))),
    levels.map(line));
}

function modelRow({row, model}) {
  const [share, ...counts] = row.cells;
  const [levels, mesh] = counts.splice(-2);
  const bar = html("div", {class: "bar"}, span("share", 0, Math.min(asSize(model?.share), 1)));
  return tableRow("td", [html("bdi", {}, row.name), [model && bar, share], ...counts,
                         model && levelsCell(model, levels), mesh], model ? "" : "rest");
}

// The table starts with the top rows and the sum of the rest, and never builds more than it shows.
function modelsCard(result, {models}) {
  if (!models) return false;
  const measured = asObjects(result.models);
  const entries = models.rows.map((row, i) => ({row, model: measured[i] ?? {}}));
  const keys = ["share", "instances", "triangles", "shadow_triangles", "pixels", "fragments"];
  const first = models.top ?? entries.length;
  const view = {key: "share", count: first};
  const body = html("tbody", {});
  const more = html("button", {class: "more"});
  const search = html("input", {type: "search", placeholder: "Find a model", "aria-label": "Find a model"});
  const sorters = keys.map((_, i) => html("button", {}, models.columns[i]));

  function show() {
    const wanted = search.value.toLowerCase();
    const found = entries.filter(({row, model}) =>
      (asText(model.name) || row.name).toLowerCase().includes(wanted));
    if (view.key !== "share") found.sort((a, b) => asSize(b.model[view.key]) - asSize(a.model[view.key]));
    const untouched = wanted === "" && view.key === "share" && view.count === first;
    body.replaceChildren(...found.slice(0, view.count).map(modelRow));
    if (untouched && models.rest) body.append(modelRow({row: models.rest}));
    if (found.length === 0) body.append(tableRow("td", ["No model has that in its name."], "rest"));
    const hidden = found.length - view.count;
    more.hidden = hidden <= 0;
    more.textContent = hidden > ROWS_AT_ONCE
      ? `Show ${ROWS_AT_ONCE} more of ${quantity(hidden)}` : `Show all ${quantity(found.length)}`;
    sorters.forEach((sorter, i) => sorter.setAttribute("aria-pressed", keys[i] === view.key));
  }
  const change = members => () => { Object.assign(view, members()); show(); };
  search.oninput = show;
  more.onclick = change(() => ({count: view.count + ROWS_AT_ONCE}));
  sorters.forEach((sorter, i) => { sorter.onclick = change(() => ({key: keys[i]})); });
  show();

  const headings = [models.heading, ...sorters, ...models.columns.slice(keys.length)];
  return card("models", models.title, faint(models.note), models.rest && search,
    scroller(html("table", {}, html("thead", {}, tableRow("th", headings)), body)), more,
    faint("Share is a rule of thumb for the work: triangles, shadow triangles, and one for every eight " +
          "fragments. Levels of detail run from the finest, in green; click them for their triangles. " +
          "Each mean is rounded by itself, so the levels need not add up. " +
          "Mesh counts the meshes that the scene uses, in the file's order, from 0."));
}

const hintsCard = ({hints}) =>
  hints.length > 0 && card("hints", "Hints", html("ul", {}, hints.map(hint => html("li", {}, hint))));

// ---- Where and when ----

function worstFrameCard(result, account) {
  if (!account.worst_frame) return false;
  const frame = asObject(result.worst_frame);
  const [picture, overdraw] = [frame.picture, frame.overdraw].map(asPicture);
  const marks = OVERDRAW_COUNTS.map((count, i) => [i / (OVERDRAW_COUNTS.length - 1), count]);
  return card("worst-frame", "The worst frame", faint(account.worst_frame), html("div", {class: "panels"},
    picture && panel("picture", "As it was drawn", html("img", {src: picture, alt: "The worst frame"})),
    overdraw && panel("overdraw", "Its overdraw", html("img", {src: overdraw, alt: "Its overdraw"}),
      scaleLegend(OVERDRAW_COLOURS, marks),
      faint("How many surfaces lie over each pixel, hidden or not. Black is none."))));
}

function framesPanel(result) {
  const times = asSizes(headlineOf(result).frames_ms);
  return times.length > 1 && panel("frames", "Time of each frame",
    framePlot(times, budgetOf(result), asNumber(asObject(result.worst_frame).index)));
}

function stagesOf(result) {
  const queued = asObjects(asObject(result.queued).stages);
  return queued.length > 0 ? queued : asObjects(result.stages);
}

function stackPanel(result) {
  const layers = stagesOf(result).filter(stage => stage.apart !== true)
    .map(stage => ({name: asText(stage.name), times: asSizes(stage.frames_ms)}));
  return layers[0]?.times.length > 1 && panel("stack", "GPU time by stage, stacked",
    stackPlot(layers, budgetOf(result)), legendOf(layers.map(layer => layer.name)));
}

function pathCard(result) {
  const map = mapPanel(asObject(result.map), asSizes(headlineOf(result).frames_ms), budgetOf(result),
                       asObject(result.worst_frame).index);
  const plots = [framesPanel(result), stackPanel(result)].filter(Boolean);
  return (map || plots.length > 0) && card("path", "Frame by frame",
    html("div", {class: "panels"}, map ? [map, html("div", {class: "column"}, plots)] : plots));
}

function stagesTable(result, {stages}) {
  const measured = stagesOf(result);
  const stacked = measured.filter(stage => stage.apart !== true);
  const capital = text => text[0].toUpperCase() + text.slice(1);
  const row = ({name, cells, remark, grows}, i) => [
    [swatch(stacked.includes(measured[i]) ? colour(stacked.indexOf(measured[i])) : "transparent"),
     html("b", {}, name), remark && html("small", {}, `${capital(remark)}. ${grows}`)],
    ...cells];
  return [stages.note && faint(stages.note),
          table([stages.heading, ...stages.columns], stages.rows.map(row))];
}

const levelCards = (result, account) => [
  answerCard(result, account), changesCard(result, account), modelsCard(result, account),
  hintsCard(account), worstFrameCard(result, account), pathCard(result),
  account.stages && card("stages", account.stages.title, stagesTable(result, account))];
