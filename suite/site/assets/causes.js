// The list of causes, in the order of their ranks.
"use strict";

const isFailing = (cause) => cause.is_bug && cause.count > 0;
const KINDS = new Map([
  ["new", (cause) => isFailing(cause) && cause.is_new],
  ["hidden", (cause) => cause.is_only_hidden],
  ["known", (cause) => cause.is_bug && cause.known_bug],
  ["gone", (cause) => cause.is_bug && cause.count === 0],
  ["unknown", (cause) => !cause.is_bug && cause.count > 0],
]);

const FIX_COLUMNS = {
  frees: { title: "Frees", style: "number" },
  moves: { title: "Moves", style: "number wide" },
  hidden: { title: "Hidden", style: "number wide" },
  cannot_tell: { title: "Can't tell", style: "number wide" },
};

// With no survey, whittle cannot tell for any case.
function fixColumns() {
  return whittleData.catalog.has_surveys ? Object.entries(FIX_COLUMNS) : [];
}

// One target's column would only repeat the total.
function targetNames() {
  const names = whittleData.catalog.series.map((series) => series.name);
  return names.length > 1 ? names : [];
}

function makeFixCell(cause, [effect, { style }]) {
  const href = `cases.html#cause=${cause.id}&fix=${effect}`;
  const count = cause[effect] ? element("a", { href }, formatCount(cause[effect])) : "–";
  return element("td", { class: style }, count);
}

function makeCauseRow(cause) {
  const notes = element("small", { class: "inline" });
  if (cause.is_new) notes.append(element("span", { class: "tag fail" }, "new"));
  if (cause.is_only_hidden) notes.append(element("span", { class: "tag" }, "only hidden"));
  if (cause.known_bug)
    notes.append(element("span", {}, `known: ${cause.source ?? cause.known_bug}`));
  if (cause.has_reproducer) notes.append(element("span", {}, "has a reproducer"));
  const total = element("b", {}, formatCount(cause.count));
  const counts = targetNames().map((name) => {
    const target = cause.targets.find((each) => each.name === name);
    return element("td", { class: "number wide" }, target ? formatCount(target.count) : "–");
  });
  return element(
    "tr",
    {},
    element(
      "td",
      { class: "number" },
      element("a", { href: `cases.html#cause=${cause.id}` }, total),
    ),
    element("td", {}, causeLink(cause), notes),
    ...fixColumns().map((column) => makeFixCell(cause, column)),
    ...counts,
    element("td", { class: "tight spaced wide soft" }, cause.since),
  );
}

function prepareCauses(filters) {
  const isOfKind = KINDS.get(filters.show) ?? isFailing;
  const isFound = searchFor(filters.q);
  return {
    makeRow: makeCauseRow,
    accepts: (cause) =>
      isOfKind(cause) &&
      (!filters.class || cause.class === filters.class) &&
      (!filters.target || cause.targets.some(({ name }) => name === filters.target)) &&
      isFound(`${cause.text} ${cause.known_bug ?? ""} ${cause.source ?? ""}`),
  };
}

startList(() => {
  const titles = [
    element("th", { class: "number" }, "Cases"),
    element("th", {}, "Cause"),
    ...fixColumns().map(([, { title, style }]) => element("th", { class: style }, title)),
    ...targetNames().map((name) => element("th", { class: "number wide" }, name)),
    element("th", { class: "spaced wide" }, "Since"),
  ];
  document.querySelector("#list thead").append(element("tr", {}, ...titles));
  const total = whittleData.causes.length;
  return { noun: "recorded cause", total, pieces: ["causes"], prepare: prepareCauses };
});
