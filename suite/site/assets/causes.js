// The list of causes, in the order of how many cases have them.
"use strict";

const isFailing = (cause) => cause.is_bug && cause.count > 0;
const KINDS = new Map([
  ["new", (cause) => isFailing(cause) && cause.is_new],
  ["known", (cause) => cause.is_bug && cause.known_bug],
  ["gone", (cause) => cause.is_bug && cause.count === 0],
  ["unknown", (cause) => !cause.is_bug && cause.count > 0],
]);

function makeCauseRow(cause) {
  const notes = cause.targets.map(({ name, count }) => `${name} ${formatCount(count)}`);
  if (cause.known_bug) notes.push(`known: ${cause.source ?? cause.known_bug}`);
  if (cause.has_reproducer) notes.push("has a reproducer");
  const parts = notes.map((note) => element("span", {}, note));
  if (cause.is_new) parts.unshift(element("span", { class: "tag fail" }, "new"));
  const count = element("b", {}, formatCount(cause.count));
  return element(
    "tr",
    {},
    element("td", { class: "number" }, element("a", { href: `cases.html#cause=${cause.id}` }, count)),
    element("td", {}, causeLink(cause), element("small", { class: "inline" }, ...parts)),
    element("td", { class: "tight wide soft" }, cause.since),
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
    element("th", { class: "wide" }, "Since"),
  ];
  document.querySelector("#list thead").append(element("tr", {}, ...titles));
  const total = whittleData.causes.length;
  return { noun: "recorded cause", total, pieces: ["causes"], prepare: prepareCauses };
});
