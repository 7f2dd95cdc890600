// The data, and the few elements that the page is made of. All text goes in as text nodes.
"use strict";

const byId = (id) => document.getElementById(id);
const report = JSON.parse(byId("report").textContent);
const number = (count) => count.toLocaleString("en");
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;

const STATES = {
  error: "needs work",
  warning: "ported, with warnings",
  ported: "ported automatically",
  unchanged: "needs no change",
};

const files = report.files.map((file, index) => ({ ...file, index, errors: 0, warnings: 0 }));
const filesByPath = new Map(files.map((file) => [file.path, file]));
for (const finding of report.findings) {
  const file = filesByPath.get(finding.path);
  // What a port would do by itself is no work for a person.
  if (file && finding.rule !== "not-ported") file[`${finding.severity}s`]++;
}
for (const file of files)
  file.state = file.errors || file.failed ? "error" : file.warnings ? "warning" : file.changed ? "ported" : "unchanged";

/** `kind` is a tag and its classes, as in "span.dim". */
function make(kind, ...children) {
  const [tag, ...classes] = kind.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  element.append(...children);
  return element;
}

function button(kind, action, ...children) {
  return Object.assign(make(`button.${kind}`, ...children), { type: "button", onclick: action });
}

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

/** A stacked bar of `items`, as long as they are a share of `scale`. */
function bar(items, stateOf, scale, labels) {
  const groups = groupBy(items, stateOf);
  const states = Object.keys(STATES).filter((state) => groups.has(state));
  const whole = make("span.bar");
  for (const state of states) whole.appendChild(make(`span.${state}`)).style.flex = groups.get(state).length;
  whole.style.width = `${Math.max(2, (100 * items.length) / scale)}%`;
  whole.title = states.map((state) => `${labels[state]}: ${number(groups.get(state).length)}`).join(", ");
  whole.setAttribute("role", "img");
  whole.setAttribute("aria-label", whole.title);
  return whole;
}

function table(headings, rows) {
  const row = (tag, cells) => make("tr", ...cells.map((cell) => make(tag, cell)));
  return make("table", make("thead", row("th", headings)), make("tbody", ...rows.map((cells) => row("td", cells))));
}

/** Draws `size` items at a time, so that a long list costs no more than a short one. */
function paged(list, items, size, draw) {
  list.replaceChildren();
  let shown = 0;
  const more = button("more", () => {
    const first = showPage();
    (first.querySelector("summary") ?? first).focus();
  });
  function showPage() {
    const page = items.slice(shown, (shown += size)).map(draw);
    more.remove();
    list.append(...page);
    more.textContent = `Show more (${number(items.length - shown)} left)`;
    if (shown < items.length) list.append(more);
    return page[0];
  }
  showPage();
}

/** An entry whose inside is made when it is first opened. */
function entry(heading, inside) {
  const details = make("details.entry", make("summary", ...heading));
  details.addEventListener("toggle", () => details.append(make("div.inside", ...inside())), { once: true });
  return details;
}

function codeBlock(lines) {
  const block = make("pre");
  for (const line of lines) block.append(line);
  block.tabIndex = 0;
  return block;
}
