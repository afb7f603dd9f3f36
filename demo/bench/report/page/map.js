// The camera's path over the picture of the level from above, coloured by frame time.

const HEAT = [[59, 130, 246], [45, 212, 191], [250, 204, 21], [249, 115, 22], [225, 29, 72]];
const MOST_STEPS = 500;

function heat(place) {
  const along = place * (HEAT.length - 1);
  const i = Math.min(Math.floor(along), HEAT.length - 2);
  return `rgb(${HEAT[i].map((low, c) => Math.round(low + (HEAT[i + 1][c] - low) * (along - i)))})`;
}

// The scale spans at least a fifth of the worst time, so that noise does not look like a hot spot.
function timeScale(times, budget) {
  const middle = (smallest(times) + largest(times)) / 2;
  const reach = Math.max(largest(times) - middle, 0.1 * middle, 1e-6);
  const [low, high] = reach > largest(times) - middle + 1e-9
    ? [middle - reach, middle + reach] : [smallest(times), largest(times)];
  const place = ms => (ms - low) / (high - low);
  const marks = [[0, quantity(low, "ms")], [1, quantity(high, "ms")]];
  if (place(budget) > 0.2 && place(budget) < 0.8) marks.push([place(budget), "\u25b2 budget"]);
  return {paint: ms => heat(place(ms)), legend: scaleLegend([0, 0.25, 0.5, 0.75, 1].map(heat), marks)};
}

function stopsOf(map, times) {
  const at = (key, i) => {
    const value = asNumber(Array.isArray(map[key]) ? map[key][i] : NaN);
    return Math.abs(value) < 1e6 ? value : NaN;
  };
  return times.map((ms, frame) =>
    ({frame, ms, x: at("x", frame), y: at("y", frame), heading: at("heading", frame) || 0}))
    .filter(stop => Number.isFinite(stop.x + stop.y));
}

// A long path is cut into runs of frames, and the slowest of each stands for it.
function thinned(stops) {
  const run = Math.ceil(stops.length / MOST_STEPS);
  return Array.from({length: Math.ceil(stops.length / run)}, (_, i) =>
    stops.slice(i * run, (i + 1) * run).reduce((a, b) => (b.ms > a.ms ? b : a)));
}

const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const stopTitle = stop => svg("title", {}, `Frame ${quantity(stop.frame)}: ${quantity(stop.ms, "ms")}`);

// Marks are drawn in hundredths of the map's width, with up as the way that the camera looks.
const placed = (stop, unit, kind, ...shapes) => svg("g",
  {class: kind, transform:
    `translate(${stop.x} ${stop.y}) scale(${unit}) rotate(${stop.heading * 180 / Math.PI})`},
  shapes, stopTitle(stop));

function trail(stops, jumps, unit, paint) {
  const steps = stops.slice(1).map((to, i) => ({from: stops[i], to, length: distance(stops[i], to)}));
  // A tour lists its jumps. Elsewhere, a step that is far longer than one beside it is one.
  const isCut = (step, i) => jumps.length > 0
    ? jumps.some(frame => frame > step.from.frame && frame <= step.to.frame)
    : step.length > 4 * unit &&
      [steps[i - 1], steps[i + 1]].some(other => other && step.length > 8 * other.length);
  const line = ({from, to}, attributes, ...children) =>
    svg("line", {x1: from.x, y1: from.y, x2: to.x, y2: to.y, ...attributes}, children);
  const travelled = steps.filter((step, i) => !isCut(step, i));
  // Each frame colours the path half of the way to its neighbours.
  const halves = travelled.flatMap(({from, to}) =>
    [from, to].map(stop => ({from: stop, to: {x: (from.x + to.x) / 2, y: (from.y + to.y) / 2}})));
  const every = Math.ceil(stops.length / 48);
  return [
    steps.filter(isCut).map(step => line(step,
      {class: "cut", "stroke-width": 0.25 * unit, "stroke-dasharray": unit})),
    travelled.map(step => line(step, {class: "casing", "stroke-width": 1.4 * unit})),
    halves.sort((a, b) => a.from.ms - b.from.ms).map(half => line(half,
      {class: "step", stroke: paint(half.from.ms), "stroke-width": 0.9 * unit}, stopTitle(half.from))),
    stops.filter((_, i) => i % every === 0).map(stop => placed(stop, unit, "look",
      svg("path", {d: "M0 -3.8 L1.3 -0.9 L0 -1.4 L-1.3 -0.9 Z", fill: paint(stop.ms)})))];
}

const cameraMark = (stop, unit, paint) => placed(stop, unit, "camera",
  svg("path", {class: "cone", d: "M0 0 L-5.5 -9.5 A11 11 0 0 1 5.5 -9.5 Z"}),
  svg("circle", {class: "ring", r: 2.2}), svg("circle", {r: 1.5, fill: paint(stop.ms)}));

// A bar of a round length, up to a quarter of the picture's width.
function ruler(map, box, unit) {
  const metres = asSize(map.metres);
  if (metres < 1e-6) return false;
  const power = 10 ** Math.floor(Math.log10(metres / 4));
  const length = [5, 2, 1].map(n => n * power).find(size => size <= metres / 4) ?? power;
  return svg("g", {class: "ruler", transform:
      `translate(${box.left + 3 * unit} ${box.bottom - 3 * unit}) scale(${unit})`},
    svg("rect", {width: length / metres * map.width / unit, height: 0.7}),
    svg("text", {y: -1.2}, `${round(length)} m`));
}

// The picture, and any of the path that lies outside it.
function boundsOf(map, stops) {
  const [xs, ys] = [stops.map(stop => stop.x), stops.map(stop => stop.y)];
  const margin = 0.03 * Math.max(map.width, largest(xs) - smallest(xs));
  return {left: Math.min(0, smallest(xs) - margin), right: Math.max(map.width, largest(xs) + margin),
          top: Math.min(0, smallest(ys) - margin), bottom: Math.max(map.height, largest(ys) + margin)};
}

function mapPanel(map, times, budget, worstFrame) {
  const stops = stopsOf(map, times);
  if (stops.length === 0 || !(asSize(map.width) >= 1 && asSize(map.height) >= 1)) return false;
  const box = boundsOf(map, stops);
  const [width, height] = [box.right - box.left, box.bottom - box.top];
  const unit = Math.max(width, height) / 100;
  const {paint, legend} = timeScale(stops.map(stop => stop.ms), budget);
  const worst = stops.find(stop => stop.frame === worstFrame) ??
    stops.reduce((a, b) => (b.ms > a.ms ? b : a));
  const still = stops.every(stop => distance(stop, worst) < 0.1 * unit);
  const picture = asPicture(map.picture);
  return panel("map", still ? "The camera, from above" : "The path, from above",
    svg("svg", {viewBox: `${box.left} ${box.top} ${width} ${height}`, role: "img",
                "aria-label": "The level from above"},
      picture && svg("image", {href: picture, width: map.width, height: map.height}),
      !still && trail(thinned(stops), Array.isArray(map.jumps) ? map.jumps.map(asNumber) : [], unit, paint),
      cameraMark(worst, unit, paint), ruler(map, box, unit)),
    !still && legend,
    faint(still ? "The ring is the camera, and its fan shows where it looks."
      : "Colour is frame time. Arrows show where the camera looks, and dashes where it jumps. " +
        "The ring is the worst frame."));
}
