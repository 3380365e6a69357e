// The grid of cases by version or by run. suite/site/data.c describes its data.
"use strict";

const MOST_VERSIONS = 6;
const MOST_RUNS = 30;
const MOST_LEVEL_TITLES = 48; // In characters. Beyond it, the columns' titles stand upright.

const MARKS = {
  passed: { glyph: "✓", style: "pass", words: "passed" },
  compiled: { glyph: "○", style: "absent", words: "compiled, not run" },
  failed: { glyph: "✕", style: "fail", words: "failed" },
  changed: { glyph: "≠", style: "fail", words: "failed for another cause" },
  unknown: { glyph: "?", style: "unknown", words: "could not tell" },
  skipped: { glyph: "–", style: "absent", words: "skipped" },
  absent: { glyph: "·", style: "absent", words: "not in the run" },
};

// What fixing the cause in the filter would do to the cases that are listed.
const FIX_FILTERS = new Map([
  ["frees", "Only the cases that would be freed by fixing: "],
  ["moves", "Only the cases that would move to another failure by fixing: "],
  ["hidden", "Only the cases where another failure hides: "],
  ["cannot_tell", "Only the cases where whittle cannot tell what lies behind: "],
]);

// A result is `{outcome, cause}`. `back` counts runs from the newest.
function resultOf({ history }, back = 0) {
  let at = history.length - 2;
  for (; at >= 0 && back >= history[at + 1]; at -= 2) back -= history[at + 1];
  const value = history[at] ?? "absent";
  if (typeof value === "string") return { outcome: value };
  const cause = whittleData.causes[value];
  return { outcome: cause.is_bug ? "failed" : "unknown", cause };
}

function hiddenCauses({ hidden = [] }) {
  return hidden.map((rank) => whittleData.causes[rank]);
}

function fixOf(item, cause) {
  return item.fixes?.[cause.id] ?? "cannot_tell";
}

function wasEverRun({ history }) {
  return history.length > 2 || history[0] !== null;
}

function makeMark({ glyph, style, words }, title = words) {
  return element(
    "span",
    { class: `mark ${style}`, role: "img", "aria-label": title, title },
    glyph,
  );
}

function makeMarks(standing, columns) {
  let before;
  return columns.map((column) => {
    const { outcome, cause } = resultOf(standing, column.back);
    const mark =
      MARKS[outcome === "failed" && before?.is_bug && before !== cause ? "changed" : outcome];
    before = cause;
    return makeMark(mark, `${column.title}: ${mark.words}${cause ? `: ${cause.text}` : ""}`);
  });
}

function runColumns({ runs }) {
  return runs.map((run, index) => ({ ...run, back: runs.length - 1 - index }));
}

// The newest run of each of the last versions to be run, in the order in which they were built.
function versionColumns(series) {
  const newest = new Map();
  for (const run of runColumns(series).reverse()) {
    if (!newest.has(run.iree)) newest.set(run.iree, { ...run, title: run.iree });
  }
  const columns = [...newest.values()].slice(0, MOST_VERSIONS).reverse();
  const areDated = columns.every((column) => column.built);
  return areDated ? columns.sort((a, b) => a.built.localeCompare(b.built)) : columns;
}

function chooseGroups(filters) {
  return whittleData.catalog.series
    .map((series, index) => ({
      index,
      name: series.name,
      columns:
        filters.columns === "runs" ? runColumns(series).slice(-MOST_RUNS) : versionColumns(series),
    }))
    .filter(({ name }) => !filters.target || name === filters.target);
}

function cellClass(position) {
  return { class: position ? "cell" : "cell first" };
}

function showHead(groups) {
  const names = groups.map(({ name, columns }) =>
    element("th", { class: "group first", colspan: columns.length }, name),
  );
  const titles = groups.flatMap(({ columns }) =>
    columns.map(({ title }, position) =>
      element("th", cellClass(position), element("span", {}, title)),
    ),
  );
  const table = document.getElementById("list");
  const length = titles.reduce((sum, title) => sum + title.textContent.length, 0);
  table.className = length > MOST_LEVEL_TITLES ? "grid many" : "grid";
  const why = element("th", { rowspan: 2, class: "why wide" }, "Cause in the newest run");
  table.tHead.replaceChildren(
    element("tr", {}, element("th", { rowspan: 2 }, "Case"), ...names, why),
    element("tr", {}, ...titles),
  );
}

function describePlace({ count, op, origin }) {
  const parts = [op, count && `${count} op${count === 1 ? "" : "s"}`, origin && `at ${origin}`];
  return element("small", {}, parts.filter(Boolean).join(" · "));
}

function describeSurvey({ blockers, complete, obstacle }) {
  if (!complete) return `The survey is incomplete, so there may be more blockers: ${obstacle}`;
  return blockers.length === 1
    ? "This is its only blocker, so a fix would free it."
    : "These are all its blockers.";
}

function makeBlockers(cause, detail) {
  const message = element("p", { class: "mono" }, detail.message);
  if (!detail.survey) {
    const mayHide = cause.is_bug && !cause.is_slowdown;
    const note = element("small", {}, "It was not surveyed, so there may be more blockers.");
    return [causeLink(cause), describePlace(detail), message, ...(mayHide ? [note] : [])];
  }
  const items = detail.survey.blockers.map((blocker) =>
    element("li", {}, causeLink(whittleData.causes[blocker.rank]), describePlace(blocker)),
  );
  items[0].append(message);
  return [
    element("ol", { class: "blockers" }, ...items),
    element("small", {}, describeSurvey(detail.survey)),
  ];
}

// Under the cause that a case stops at, for the targets that are shown.
function describeRest(item, groups, cause) {
  const stopped = groups
    .map(({ index }) => item.standings[index])
    .filter((standing) => resultOf(standing).cause === cause);
  const [next, ...others] = new Set(stopped.flatMap(hiddenCauses));
  const more = others.length ? ` and ${others.length} more` : "";
  if (next) return [element("small", {}, "then ", element("code", {}, next.text), more)];
  const where = stopped.length < item.standings.length ? " where it has this one" : "";
  return fixOf(item, cause) === "frees" ? [element("small", {}, `no other blocker${where}`)] : [];
}

// A bar for each run, below that run's mark.
function makeTimes(series, times) {
  const longest = Math.max(...times);
  const bars = times.map((seconds, index) => {
    const time = seconds ? `${Number((seconds * 1e3).toPrecision(3))} ms` : "not timed";
    const title = `${series.runs[index].title}: ${time}`;
    const bar = element("span", { role: "img", "aria-label": title, title });
    bar.style.setProperty("--share", `${(100 * seconds) / longest}%`);
    return bar;
  });
  return element("div", { class: "strip times" }, ...bars);
}

function makeSection(series, standing, detail) {
  const { outcome, cause } = resultOf(standing);
  const notes = [MARKS[outcome].words + (standing.stage ? ` at ${standing.stage}` : "")];
  if (standing.change === "flaky") notes.push("flaky");
  if (detail.expected) notes.push(`expected to fail: ${detail.expected}`);
  if (detail.seconds) notes.push(`the compiler took ${detail.seconds.toFixed(2)} s`);
  if (detail.usual) notes.push(`usually ${detail.usual.toFixed(2)} s`);
  if (detail.takes && !cause) notes.push(`a call takes ${detail.takes}`);
  const section = element(
    "section",
    {},
    element("h3", {}, series.name, " ", element("small", {}, notes.join(" · "))),
    element("div", { class: "strip" }, ...makeMarks(standing, runColumns(series))),
  );
  if (detail.times) section.append(makeTimes(series, detail.times));
  if (cause) section.append(...makeBlockers(cause, detail));
  const earlier = resultOf(standing, 1).cause;
  if (earlier && earlier !== cause)
    section.append(
      element("div", {}, element("small", {}, "In the run before:"), causeLink(earlier)),
    );
  if (detail.command) {
    const copy = element("button", { type: "button", "aria-live": "polite" }, "Copy");
    section.append(element("div", { class: "command" }, element("pre", {}, detail.command), copy));
  }
  return section;
}

async function fillDetail(box, item, groups) {
  const { series, piece_size: size } = whittleData.catalog;
  try {
    const details = (await load(`details-${Math.floor(item.index / size)}`))[item.index % size];
    box.append(
      ...groups.map(({ index }) =>
        makeSection(series[index], item.standings[index], details[index]),
      ),
      element("a", { href: `#${new URLSearchParams({ case: item.name })}` }, "Link to this case"),
    );
  } catch (error) {
    box.append(error.message);
  }
}

function makeDetailRow(item, groups, width) {
  const box = element("div", { class: "stack" });
  fillDetail(box, item, groups);
  return element("tr", { class: "detail" }, element("td", { colspan: width }, box));
}

// The folders recede, since most cases share them.
function splitName(name) {
  const start = name.lastIndexOf("/") + 1;
  return [
    element("span", { class: "soft" }, name.slice(0, start)),
    element("wbr"),
    name.slice(start),
  ];
}

function makeCaseRows(item, groups, startsOpen) {
  const opener = element(
    "button",
    { class: "opener", type: "button", "aria-expanded": startsOpen },
    ...splitName(item.name),
  );
  const cells = groups.flatMap(({ index, columns }) =>
    makeMarks(item.standings[index], columns).map((mark, position) =>
      element("td", cellClass(position), mark),
    ),
  );
  const causes = new Set(
    groups.map(({ index }) => resultOf(item.standings[index]).cause).filter(Boolean),
  );
  const why = element("td", { class: "why wide" });
  for (const cause of causes) why.append(causeLink(cause), ...describeRest(item, groups, cause));
  const row = element("tr", {}, element("th", { scope: "row" }, opener), ...cells, why);
  opener.addEventListener("click", () => {
    const opens = opener.getAttribute("aria-expanded") === "false";
    opener.setAttribute("aria-expanded", opens);
    if (opens) row.after(makeDetailRow(item, groups, row.cells.length));
    else row.nextElementSibling.remove();
  });
  return startsOpen ? [row, makeDetailRow(item, groups, row.cells.length)] : row;
}

// All filters must hold on one target.
function makeTest(filters, groups) {
  const isFound = searchFor(filters.q);
  const isWanted = (item, cause) =>
    (!filters.class || cause?.class === filters.class) &&
    (!filters.cause || cause?.id === filters.cause) &&
    (!filters.fix || (cause?.is_bug && fixOf(item, cause) === filters.fix)) &&
    isFound(`${item.name} ${cause?.text ?? ""}`);
  const holds = (item, standing) => {
    const { outcome, cause } = resultOf(standing);
    // A case that was fixed or removed is listed under the cause that it had.
    const wasEarlier = filters.change && !cause;
    const first = wasEarlier ? resultOf(standing, 1).cause : cause;
    // A change and a stage are of the failure that the case stops at.
    const hidden = filters.change || filters.stage ? [] : hiddenCauses(standing);
    return (
      (!filters.show || outcome === filters.show || standing[filters.show] === true) &&
      (!filters.change || standing.change === filters.change) &&
      (!filters.stage || standing.stage === filters.stage) &&
      [first, ...hidden].some((subject) => isWanted(item, subject))
    );
  };
  return (item) =>
    (!filters.case || item.name === filters.case) &&
    groups.some(
      ({ index }) => wasEverRun(item.standings[index]) && holds(item, item.standings[index]),
    );
}

// These filters come from links, and have no field.
function showLinkedFilter(filters) {
  const note = document.getElementById("only");
  note.hidden = !filters.cause && !filters.case;
  const cause = whittleData.causes.find(({ id }) => id === filters.cause);
  const subject = cause ? causeLink(cause) : element("code", {}, filters.case ?? filters.cause);
  const words = filters.cause
    ? (FIX_FILTERS.get(filters.fix) ?? "Only this cause: ")
    : "Only this case: ";
  note.replaceChildren(element("small", {}, words), subject);
}

function prepareCases(filters) {
  const groups = chooseGroups(filters);
  showHead(groups);
  showLinkedFilter(filters);
  const isFiltered = Object.entries(filters).some(([key, value]) => value && key !== "columns");
  return {
    accepts: isFiltered ? makeTest(filters, groups) : null,
    makeRow: (item) => makeCaseRows(item, groups, item.name === filters.case),
  };
}

startList(() => {
  const legend = Object.values(MARKS).map((mark) =>
    element("li", {}, makeMark(mark), " ", mark.words),
  );
  document.getElementById("legend").append(...legend);
  const { case_count: total, piece_size: size } = whittleData.catalog;
  const pieces = Array.from({ length: Math.ceil(total / size) }, (_, index) => `cases-${index}`);
  return { noun: "case", total, pieces, prepare: prepareCases };
});
