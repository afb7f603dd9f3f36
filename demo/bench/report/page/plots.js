// Plots in SVG.

const COLOURS = ["#2f7ed8", "#e69f00", "#009e73", "#cc79a7", "#7a5fd0", "#56b4e9", "#d55e00",
                 "#8fb339", "#8c6d4f", "#e8d33f", "#1f4e79", "#7f8c99", "#b0324f", "#6fd6c4"];
const PLOT = {width: 510, height: 230, left: 62, right: 494, top: 14, bottom: 190};

const {format: round} = new Intl.NumberFormat("en", {maximumSignificantDigits: 3});
const {format: compact} = new Intl.NumberFormat("en", {notation: "compact", maximumSignificantDigits: 3});
const colour = index => COLOURS[index % COLOURS.length];

const label = (x, y, anchor, text, kind = "") =>
  svg("text", {x, y, "text-anchor": anchor, class: kind}, text);
const canvas = (height, ...children) =>
  svg("svg", {viewBox: `0 0 ${PLOT.width} ${height}`, role: "img"}, ...children);

// An axis maps values to places between `from` and `to`, and knows its round numbers.
function linearAxis(high, from, to, leastStep = 1e-6) {
  const rough = Math.max(high / 5, leastStep);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = [1, 2, 5, 10].map(n => n * power).find(size => size >= rough);
  const end = Math.max(high, step);
  const ticks = Array.from({length: Math.floor(end / step) + 1}, (_, i) => i * step);
  return {ticks, place: value => from + (to - from) * value / end};
}

function logAxis(values, from, to) {
  const powers = values.map(Math.log10);
  const low = Math.floor(Math.min(...powers));
  const span = Math.max(Math.ceil(Math.max(...powers)) - low, 1);
  const ticks = Array.from({length: span + 1}, (_, i) => 10 ** (low + i));
  return {ticks, place: value => from + (to - from) * (Math.log10(value) - low) / span};
}

function axes(x, y, xName) {
  return svg("g", {},
    y.ticks.map(tick => svg("g", {},
      svg("line", {x1: PLOT.left, x2: PLOT.right, y1: y.place(tick), y2: y.place(tick), class: "grid"}),
      label(PLOT.left - 6, y.place(tick) + 4, "end", `${(tick < 1e4 ? round : compact)(tick)} ms`))),
    x.ticks.map(tick => label(x.place(tick), PLOT.bottom + 17, "middle", compact(tick))),
    label((PLOT.left + PLOT.right) / 2, PLOT.bottom + 35, "middle", xName));
}

function budgetLine(y, ms) {
  return ms > 0 && y.place(ms) >= PLOT.top && svg("g", {class: "budget"},
    svg("line", {x1: PLOT.left, x2: PLOT.right, y1: y.place(ms), y2: y.place(ms)}),
    label(PLOT.right - 4, y.place(ms) - 5, "end", "budget " + quantity(ms, "ms")));
}

const path = (x, y, points) =>
  points.map(([a, b]) => `${x.place(a).toFixed(1)},${y.place(b).toFixed(1)}`).join(" ");
const curve = (x, y, points, stroke) =>
  svg("polyline", {points: path(x, y, points), fill: "none", stroke, "stroke-width": 1.6,
                   "stroke-linejoin": "round"});

// A budget far above every frame would flatten the plot, and is left out.
function frameAxes(count, high, budget) {
  return [linearAxis(count - 1, PLOT.left, PLOT.right, 1),
          linearAxis(1.1 * largest([high, budget <= 3 * high ? budget : 0]), PLOT.bottom, PLOT.top)];
}

// rows: {name, ms, note}. The first is the subject.
function barPlot(rows) {
  const x = linearAxis(largest(rows.map(row => asSize(row.ms))), 125, 380);
  return canvas(30 * rows.length + 4, rows.map((row, i) => {
    const end = Math.max(x.place(asSize(row.ms)), x.place(0) + 1);
    return svg("g", {transform: `translate(0 ${30 * i + 4})`},
      label(117, 16, "end", row.name, "name"),
      svg("rect", {x: x.place(0), width: end - x.place(0), height: 22, rx: 2,
                   style: `fill: ${i ? "var(--rival)" : colour(0)}`}),
      label(end + 6, 16, "start", quantity(row.ms, "ms") + row.note));
  }));
}

// `worst` is the frame to mark, if any.
function framePlot(times, budget, worst) {
  const [x, y] = frameAxes(times.length, largest(times), budget);
  return canvas(PLOT.height, axes(x, y, "frame"), curve(x, y, [...times.entries()], colour(0)),
    budgetLine(y, budget),
    worst in times && svg("circle", {class: "worst", cx: x.place(worst), cy: y.place(times[worst]), r: 5},
                          svg("title", {}, `The worst frame: ${quantity(times[worst], "ms")}`)));
}

// layers: {name, times}, from the bottom up.
function stackPlot(layers, budget) {
  let floor = layers[0].times.map(() => 0);
  const bands = layers.map(layer => {
    const below = floor;
    floor = below.map((ms, frame) => ms + (layer.times[frame] ?? 0));
    return [...floor.entries(), ...[...below.entries()].reverse()];
  });
  const [x, y] = frameAxes(floor.length, largest(floor), budget);
  return canvas(PLOT.height, axes(x, y, "frame"),
    bands.map((band, i) => svg("polygon", {points: path(x, y, band), fill: colour(i)},
                               svg("title", {}, layers[i].name))),
    budgetLine(y, budget));
}

// curves: lists of [objects, ms], all above 0.
function scalingPlot(curves, budget) {
  const all = curves.flat();
  const x = logAxis(all.map(([objects]) => objects), PLOT.left, PLOT.right);
  const y = logAxis([...all.map(([, ms]) => ms), budget].filter(ms => ms > 0), PLOT.bottom, PLOT.top);
  const dot = ([objects, ms], i) =>
    svg("circle", {cx: x.place(objects), cy: y.place(ms), r: 3.5, fill: colour(i)},
        svg("title", {}, `${quantity(objects)} objects: ${quantity(ms, "ms")}`));
  return canvas(PLOT.height, axes(x, y, "objects"), budgetLine(y, budget),
    curves.map((points, i) => svg("g", {}, curve(x, y, points, colour(i)), points.map(p => dot(p, i)))));
}

const legendOf = names =>
  html("p", {class: "legend"}, names.map((name, i) => html("span", {}, swatch(colour(i)), name)));
