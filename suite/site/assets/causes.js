// The list of causes, in the order of how many cases have them.
"use strict";

const isFailing = (cause) => cause.is_bug && cause.count > 0;
const KINDS = new Map([
  ["new", (cause) => isFailing(cause) && cause.is_new],
  ["known", (cause) => cause.is_bug && cause.known_bug],
  ["gone", (cause) => cause.is_bug && cause.count === 0],
  ["unknown", (cause) => !cause.is_bug && cause.count > 0],
]);

// One target's column would only repeat the total.
function targetNames() {
  const names = whittleData.catalog.series.map((series) => series.name);
  return names.length > 1 ? names : [];
}

function makeCauseRow(cause) {
  const notes = element("small", { class: "inline" });
  if (cause.is_new) notes.append(element("span", { class: "tag fail" }, "new"));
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
    ...targetNames().map((name) => element("th", { class: "number wide" }, name)),
    element("th", { class: "spaced wide" }, "Since"),
  ];
  document.querySelector("#list thead").append(element("tr", {}, ...titles));
  const total = whittleData.causes.length;
  return { noun: "recorded cause", total, pieces: ["causes"], prepare: prepareCauses };
});
