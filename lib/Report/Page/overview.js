// How much ports by itself, what is left, and what the result needs.

const sources = files.filter((file) => file.source);
const inState = (items, state) => items.filter((file) => file.state === state).length;

function drawHeadline() {
  const { summary } = report;
  const blocked = inState(sources, "error");
  const free = sources.length - blocked;
  byId("title").textContent = document.title = `${report.project}: from CUDA to HIP`;
  byId("verdict").textContent = !sources.length
    ? "No source file was checked"
    : `${number(free)} of ${counted(sources.length, "source file")} (${Math.floor((100 * free) / sources.length)}%) ` +
      `${free === 1 ? "ports" : "port"} with no manual work`;
  const left = report.findings.filter((each) => each.rule !== "not-ported");
  const errors = left.filter((each) => each.severity === "error").length;
  byId("totals").textContent =
    `hipshift makes ${counted(summary.edits, "edit")} in ${counted(summary.changed, "file")}. Left for a person: ` +
    `${counted(errors, "error")}, which will not compile or would compute something else, and ` +
    `${counted(left.length - errors, "warning")} to review.`;

  const leftOut = [[summary.accepted, "the baseline accepts"], [summary.suppressed, "comments allow"]]
    .filter(([count]) => count)
    .map(([count, who]) => `This page leaves out ${counted(count, "finding")} that ${who}.`);
  const notices = [...report.failures.map((text) => ["error", text]), ...[...leftOut, ...report.notes].map((text) => ["dim", text])];
  paged(byId("notices"), notices, 5, ([kind, text]) => make(`p.notice.${kind}`, text));

  const key = (state) =>
    button("key", () => showFiles("", state), make(`span.${state}`, `${STATES[state]}: ${number(inState(sources, state))}`));
  if (sources.length)
    byId("share").append(bar(sources, (file) => file.state, sources.length, STATES), make("div.legend", ...Object.keys(STATES).map(key)));
  byId("footer").textContent = `Written by hipshift ${report.tool.version}.`;
}

function drawCauses() {
  const errorsOf = (found) => found.filter((each) => each.severity === "error").length;
  const causes = [...groupBy(report.findings, (each) => each.rule)].sort(
    ([, a], [, b]) => errorsOf(b) - errorsOf(a) || b.length - a.length,
  );
  const scale = Math.max(...causes.map(([, found]) => found.length));
  paged(byId("causes"), causes, 10, ([rule, found]) => {
    const paths = new Set(found.map((each) => each.path));
    const row = button(
      "row",
      () => showFindings("", rule),
      make("span", rule),
      bar(found, (each) => each.severity, scale, { error: "errors", warning: "warnings" }),
      make("span.dim", `${number(found.length)} in ${counted(paths.size, "file")}`),
    );
    return Object.assign(row, { title: report.rules[rule].summary.replaceAll("`", "") });
  });
  if (!causes.length) byId("causes").append(make("p.ported", "Nothing is left to do by hand."));
}

/** The sources under `prefix`, by the next step of their paths. */
function foldersIn(prefix) {
  const inside = sources.filter((file) => file.path.startsWith(prefix));
  return groupBy(inside, (file) => file.path.slice(0, file.path.indexOf("/", prefix.length) + 1) || prefix);
}

function drawFolders(trail) {
  let prefix = trail.at(-1);
  let groups = foldersIn(prefix);
  while (groups.size === 1 && !groups.has(prefix)) groups = foldersIn((prefix = [...groups.keys()][0]));
  const open = (next) => {
    drawFolders(next);
    byId("folders").querySelector("button").focus();
  };
  byId("crumbs").replaceChildren(make("span.path", prefix));
  if (trail.length > 1) byId("crumbs").append(" ", button("link", () => open(trail.slice(0, -1)), "Back"));

  const total = [...groups.values()].reduce((sum, inside) => sum + inside.length, 0);
  // A folder that holds most of the files says more through the folders in it.
  const [largest] = [...groups].find(([folder, inside]) => folder !== prefix && 2 * inside.length > total) ?? [];
  if (largest && groups.size + foldersIn(largest).size <= 16) {
    groups.delete(largest);
    for (const [folder, inside] of foldersIn(largest)) groups.set(folder, inside);
  }
  const rows = [...groups].sort(([, a], [, b]) => inState(b, "error") - inState(a, "error") || b.length - a.length);
  const scale = rows.reduce((most, [, inside]) => Math.max(most, inside.length), 1);
  paged(byId("folders"), rows, 10, ([folder, inside]) => {
    const hasFolders = folder !== prefix && inside.some((file) => file.path.includes("/", folder.length));
    const blocked = inState(inside, "error");
    const row = button(
      "row",
      () => (hasFolders ? open([...trail, folder]) : showFiles(folder, "")),
      make("span", folder.slice(prefix.length) || "(files here)"),
      bar(inside, (file) => file.state, scale, STATES),
      blocked ? make("span.error", `${number(blocked)} of ${number(inside.length)}`) : make("span.dim", counted(inside.length, "file")),
    );
    return Object.assign(row, { title: `${folder}\n${number(blocked)} of ${counted(inside.length, "file")} need work` });
  });
}

function drawNeeds() {
  const { rocm, newNames, libraries, missingLibraries, gpuFamilies } = report.requires;
  byId("release").textContent = `ROCm ${rocm} or newer`;
  const names = newNames.slice(0, 4).map((each) => each.name).join(", ");
  const others = newNames.length > 4 ? ` and ${counted(newNames.length - 4, "other name")}` : "";
  const byUse = (needs) => [...needs].sort((a, b) => b.files - a.files);
  const rows = [
    ...byUse(libraries).map((each) => [each.name, `for ${each.detail}`, number(each.files)]),
    ...byUse(missingLibraries).map((each) => [make("span.error", each.name), `not ported; ${each.detail}`, number(each.files)]),
  ];
  byId("libraries").append(
    make("p.dim", names ? `The port of ${names}${others} needs this release.` : `No name needs a newer one; --rocm ${rocm} ports for this release.`),
    rows.length ? table(["Library", "Use", "Files"], rows) : make("p", "No GPU library is used."),
  );

  const obstacle = (each) =>
    Object.assign(make("div.error", `lacks ${[each.name, each.detail].join(" ").trim()} (${counted(each.files, "file")})`), {
      title: `First in ${each.firstFile}`,
    });
  byId("families").append(
    table(
      ["Family", "Cards", "Lanes", "Can it run?"],
      gpuFamilies.map((family) => [
        Object.assign(make("span", family.name), { title: `--arch ${family.targets}` }),
        family.cards,
        String(family.lanes),
        family.obstacles.length ? make("div", ...family.obstacles.map(obstacle)) : make("span.ported", "yes"),
      ]),
    ),
    make("p.dim", "Judged from the code, once its errors are fixed. AMD does not ship its libraries for every card."),
  );
}

drawHeadline();
drawCauses();
drawFolders([""]);
drawNeeds();
