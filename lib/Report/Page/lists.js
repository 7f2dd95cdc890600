// The findings and the files, with their filters.

function sourceLines(finding) {
  const line = (kind, label, ...text) => make(kind, make("span.number", label), ...text);
  const [before, marked, after] = finding.parts;
  return codeBlock([
    ...finding.above.map((text, index) => line("span", finding.line - finding.above.length + index, text)),
    line("span", finding.line, before, make("mark", marked || (after ? "" : " ")), after),
    ...finding.below.map((text, index) => line("span", finding.line + 1 + index, text)),
  ]);
}

/** A rule's entry is paragraphs with `code` in them, and indented examples. */
function help(rule) {
  const prose = (text) => text.split("`").map((part, index) => (index % 2 ? make("code", part) : part));
  return [rule.summary, ...rule.help.split("\n\n")].map((part) =>
    part.startsWith("    ")
      ? codeBlock(part.trimEnd().split("\n").map((text) => make("span", text.slice(4))))
      : make("p", ...prose(part)),
  );
}

function findingEntry(finding) {
  const place = finding.line ? `${finding.path}:${finding.line}:${finding.column}` : finding.path;
  const heading = [
    make(`span.level.${finding.severity}`, finding.severity),
    make("span.path", place),
    make("span", finding.message),
    make("code.dim", finding.rule),
  ];
  return entry(heading, () => [
    ...(finding.line ? [sourceLines(finding)] : []),
    make("h4", "How to fix it"),
    ...(finding.fixed.length ? [codeBlock(finding.fixed.map((text) => make("span.added", text || " ")))] : []),
    ...help(report.rules[finding.rule]),
    ...(filesByPath.get(finding.path)?.changed
      ? [button("link", () => showFiles(finding.path, "", true), "Show this file's diff")]
      : []),
  ]);
}

function diffLines(file) {
  const data = byId(`diff-${file.index}`);
  if (!data) return make("p.dim", file.failed ? "This file could not be read." : "The port leaves this file as it is.");
  const lines = JSON.parse(data.textContent).replace(/\r?\n$/, "").split(/\r?\n/);
  const first = lines.findIndex((text) => text.startsWith("@@"));
  const kinds = { "+": "span.added", "-": "span.removed", "@": "span.dim" };
  return codeBlock(lines.slice(Math.max(first, 1)).map((text) => make(kinds[text[0]] ?? "span", text)));
}

function fileEntry(file) {
  const counts = [[file.edits, "edit"], [file.errors, "error"], [file.warnings, "warning"]];
  const heading = [
    make("span.path", file.path),
    make(`span.level.${file.state}`, STATES[file.state]),
    make("span.dim", counts.filter(([count]) => count).map((each) => counted(...each)).join(", ")),
  ];
  return entry(heading, () => [
    ...(file.errors + file.warnings ? [button("link", () => showFindings(file.path, ""), "Show this file's findings")] : []),
    diffLines(file),
  ]);
}

const errorsFirst = [...report.findings].sort((a, b) => (b.severity === "error") - (a.severity === "error"));
const worstFirst = Object.keys(STATES).flatMap((state) => files.filter((file) => file.state === state));

function drawFindings() {
  const text = byId("finding-text").value.toLowerCase();
  const [severity, rule] = [byId("finding-severity").value, byId("finding-rule").value];
  const shown = errorsFirst.filter(
    (each) =>
      (!severity || each.severity === severity) &&
      (!rule || each.rule === rule) &&
      (!text || `${each.path}\n${each.message}\n${each.rule}\n${each.source}`.toLowerCase().includes(text)),
  );
  byId("finding-count").textContent = `${number(shown.length)} of ${counted(errorsFirst.length, "finding")}`;
  paged(byId("finding-list"), shown, 25, findingEntry);
  if (shown.length && shown.length <= 3) for (const each of byId("finding-list").children) each.open = true;
}

function drawFiles() {
  const [text, state] = [byId("file-text").value.toLowerCase(), byId("file-state").value];
  const shown = worstFirst.filter((file) => (!state || file.state === state) && file.path.toLowerCase().includes(text));
  byId("file-count").textContent = `${number(shown.length)} of ${counted(files.length, "file")}`;
  paged(byId("file-list"), shown, 25, fileEntry);
}

function goTo(section) {
  byId(section).scrollIntoView();
  (byId(section).querySelector("summary") ?? byId(section).querySelector("input")).focus({ preventScroll: true });
}

function showFindings(text, rule) {
  [byId("finding-text").value, byId("finding-rule").value, byId("finding-severity").value] = [text, rule, ""];
  drawFindings();
  goTo("findings");
}

function showFiles(text, state, opens) {
  [byId("file-text").value, byId("file-state").value] = [text, state];
  drawFiles();
  for (const each of byId("file-list").querySelectorAll("details"))
    each.open = Boolean(opens) && each.querySelector(".path").textContent === text;
  goTo("files");
}

for (const rule of Object.keys(report.rules)) byId("finding-rule").append(new Option(rule, rule));
for (const [state, label] of Object.entries(STATES)) byId("file-state").append(new Option(label, state));
byId("findings").querySelector(".filters").addEventListener("input", drawFindings);
byId("files").querySelector(".filters").addEventListener("input", drawFiles);
document.addEventListener("keydown", (event) => {
  if (event.key === "/" && !event.target.matches("input, select") && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    byId("finding-text").focus();
  }
});
drawFindings();
drawFiles();
