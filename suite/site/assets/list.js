// A long table: its data comes in pieces, its filters live in the URL's fragment, and only the rows
// that were asked for are in the page. Text from a suite only ever goes into text nodes.
"use strict";

const ROWS_AT_ONCE = 100;
const TYPING_PAUSE_MS = 120;

// The scripts in data/ put their values here.
const whittleData = {};
const loading = new Map();

// A page on file:// may not fetch, but it may add a script.
function load(name) {
  if (!loading.has(name)) {
    const loaded = new Promise((resolve, reject) => {
      const script = element("script", { src: `data/${name}.js?${document.body.dataset.stamp}` });
      script.onload = () => resolve(whittleData[name]);
      script.onerror = () => {
        loading.delete(name);
        reject(new Error(`Could not load data/${name}.js. Reload the page.`));
      };
      document.head.append(script);
    });
    loading.set(name, loaded);
  }
  return loading.get(name);
}

function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

function formatCount(count) {
  return count.toLocaleString("en-US");
}

function causeLink(cause) {
  const attributes = { class: "cause", href: `causes/${cause.id}.html` };
  return element("a", attributes, cause.text);
}

function readFilters() {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

// Changes some keys of the fragment without a step in the browser's history.
function writeFilters(changes) {
  const entries = Object.entries({ ...readFilters(), ...changes }).filter(([, value]) => value);
  history.replaceState(null, "", `#${new URLSearchParams(entries)}`);
}

// Every word must be found, in any letter case. A word that starts with "-" must not be.
function searchFor(query = "") {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const isDenied = (word) => word.length > 1 && word.startsWith("-");
  return (text) => {
    const lower = text.toLowerCase();
    return words.every((word) =>
      isDenied(word) ? !lower.includes(word.slice(1)) : lower.includes(word),
    );
  };
}

function addOptions(name, values) {
  const select = document.querySelector(`select[name=${name}]`);
  select.append(...[...new Set(values)].map((value) => element("option", { value }, value)));
}

// `source` has a `noun`, the `total` of its items, and the names of its `pieces`.
// `source.prepare(filters)` gives `{accepts(item), makeRow(item)}`; no `accepts` means all items.
class List {
  constructor(source) {
    this.source = source;
    this.form = document.querySelector(".filters");
    this.body = document.querySelector("#list tbody");
    this.status = document.getElementById("status");
    this.more = document.getElementById("more");
    this.listen();
    this.followFragment();
  }

  listen() {
    const apply = () => {
      writeFilters({ ...Object.fromEntries(new FormData(this.form)), case: "" });
      this.restart();
    };
    let pause;
    this.form.addEventListener("input", () => {
      clearTimeout(pause);
      pause = setTimeout(apply, TYPING_PAUSE_MS);
    });
    this.form.addEventListener("submit", (event) => event.preventDefault());
    this.form.addEventListener("reset", () => (location.hash = ""));
    this.more.addEventListener("click", async () => {
      const shown = this.view.shown;
      await this.extend(this.view);
      this.body
        .querySelectorAll(":scope > tr:not(.detail)")
        [shown]?.querySelector("a, button")
        .focus();
    });
    addEventListener("hashchange", () => this.followFragment());
  }

  followFragment() {
    const filters = readFilters();
    for (const field of this.form.querySelectorAll("[name]"))
      field.value = filters[field.name] ?? "";
    this.restart();
  }

  restart() {
    this.view = { ...this.source.prepare(readFilters()), found: [], piecesRead: 0, shown: 0 };
    this.body.replaceChildren();
    this.extend(this.view);
  }

  // Reads pieces until there are rows to show. Only a filter needs them all, for its count.
  async extend(view) {
    const { pieces } = this.source;
    const wanted = view.shown + ROWS_AT_ONCE;
    this.body.setAttribute("aria-busy", true);
    try {
      while (view.piecesRead < pieces.length && (view.accepts || view.found.length < wanted)) {
        const index = view.piecesRead;
        const items = await load(pieces[index]);
        if (view !== this.view || index !== view.piecesRead) return;
        view.piecesRead++;
        view.found = view.found.concat(view.accepts ? items.filter(view.accepts) : items);
        this.show(view, wanted);
      }
      this.show(view, wanted);
      this.describe(view);
    } catch (error) {
      this.status.textContent = error.message;
    }
    this.body.setAttribute("aria-busy", false);
  }

  show(view, wanted) {
    while (view.shown < Math.min(wanted, view.found.length)) {
      this.body.append(...[view.makeRow(view.found[view.shown++])].flat());
    }
  }

  describe(view) {
    const { total, noun } = this.source;
    const all = `${formatCount(total)} ${noun}${total === 1 ? "" : "s"}`;
    const found = view.accepts ? view.found.length : total;
    this.status.textContent = view.accepts ? `${formatCount(found)} of ${all}` : all;
    this.more.hidden = view.shown === found;
    this.more.textContent = `Show ${Math.min(ROWS_AT_ONCE, found - view.shown)} more`;
  }
}

// `makeSource` is called once the catalog and the causes are there.
async function startList(makeSource) {
  try {
    const [catalog, causes] = await Promise.all([load("catalog"), load("causes")]);
    addOptions(
      "target",
      catalog.series.map((series) => series.name),
    );
    addOptions("class", causes.map((cause) => cause.class).sort());
    new List(makeSource());
  } catch (error) {
    document.getElementById("status").textContent = error.message;
  }
}
