"use strict";
// Values, numbers and elements. Text enters the page only as text nodes, never as markup.

// html.c writes both: the report, and the words that it shares with the terminal and the Markdown.
const [report, words] = ["report", "words"].map(id => JSON.parse(document.getElementById(id).textContent));

// A stored report may hold anything, so each member is read through one of these.
const asNumber = value => (Number.isFinite(value) ? value : NaN);
const asText = value => (typeof value === "string" ? value : "");
const isObject = value => typeof value === "object" && value !== null && !Array.isArray(value);
const asObject = value => (isObject(value) ? value : {});
const asObjects = value => (Array.isArray(value) ? value.map(asObject) : []);
// A length to plot: what is not one counts as 0.
const asSize = value => (asNumber(value) > 0 && value < 1e15 ? value : 0);
const asSizes = value => (Array.isArray(value) ? value.map(asSize) : []);
const asPicture = value =>
  (/^data:image\/(png|jpeg);base64,[A-Za-z0-9+/]+=*$/.test(asText(value)) ? value : "");

const largest = values => values.reduce((a, b) => (b > a ? b : a), 0);
const smallest = values => values.reduce((a, b) => (b < a ? b : a), Infinity);

// These write a number as text_quantity and text_percent do in text.c.
const roundTo = (size, decimals) => Math.floor(size * 10 ** decimals + 0.500000001) / 10 ** decimals;

function digitsOf(size) {
  if (size >= 1e15 || (size > 0 && size < 1e-6))
    return size.toExponential(0).replace(/-(\d)$/, "-0$1");
  let decimals = 0;
  while (size !== Math.floor(size) && roundTo(size * 10 ** (decimals + 1), 0) < 1000) decimals++;
  const digits = roundTo(size, decimals).toFixed(decimals);
  return decimals > 0 ? digits : digits.replace(/\B(?=(\d{3})+$)/g, ",");
}

function quantity(value, unit) {
  if (!Number.isFinite(value)) return "-";
  const name = asText(unit);
  const suffix = name === "x" ? "\u00d7" : name === "" || name === "%" ? name : " " + name;
  return (value < 0 ? "-" : "") + digitsOf(Math.abs(value)) + suffix;
}

const percent = share =>
  (asNumber(share) > 0 && share < 0.005 ? "<1%" : quantity(roundTo(100 * asNumber(share), 0), "%"));

// Children may be nested in lists, and those that are false or empty are left out.
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  for (const child of children.flat(Infinity)) if (child) node.append(child);
  return node;
}
const html = (tag, attributes, ...children) =>
  fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const faint = (...content) => html("p", {class: "faint"}, content);
const notice = (...content) => html("p", {class: "notice"}, content);
const swatch = paint => html("span", {class: "swatch", style: `background: ${paint}`});
const panel = (kind, caption, ...content) =>
  html("figure", {class: kind}, html("figcaption", {}, caption), content);
const card = (kind, title, ...content) =>
  html("section", {class: kind}, html("h2", {}, title), content);
const tableRow = (tag, cells, kind = "") =>
  html("tr", {class: kind}, cells.map(cell => html(tag, {}, cell)));
const scroller = content => html("div", {class: "scroller"}, content);

const table = (headings, rows) => scroller(html("table", {},
  headings.length > 0 && tableRow("th", headings), rows.map(row => tableRow("td", row))));

// A legend for a scale of colours. marks: [place from 0 to 1, text].
const scaleLegend = (colours, marks) => html("div", {class: "scale"},
  html("div", {class: "ramp", style: `background: linear-gradient(to right, ${colours.join()})`}),
  marks.map(([place, text]) => html("span",
    {style: `left: ${100 * place}%; transform: translateX(${-100 * place}%)`}, text)));
