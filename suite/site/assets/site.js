// What every page has: the theme, the search box, and buttons that copy a command.
"use strict";

const THEME_KEY = "whittle-theme";

// Storage throws where the browser's settings forbid it. The theme then lasts for one page.
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

function otherTheme() {
  const preferred = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  return (document.documentElement.dataset.theme ?? preferred) === "dark" ? "light" : "dark";
}

function setUpThemeButton(button) {
  const label = () => {
    button.textContent = otherTheme() === "dark" ? "Dark" : "Light";
    button.setAttribute("aria-label", `Use the ${otherTheme()} theme`);
  };
  button.addEventListener("click", () => {
    const theme = otherTheme();
    document.documentElement.dataset.theme = theme;
    withStorage((storage) => storage.setItem(THEME_KEY, theme));
    label();
  });
  label();
}

// Without a clipboard, as over plain HTTP, the command is left selected.
async function copyCommand(button) {
  const command = button.closest(".command").querySelector("pre");
  try {
    await navigator.clipboard.writeText(command.textContent);
    button.textContent = "Copied";
  } catch {
    getSelection().selectAllChildren(command);
    button.textContent = "Selected";
  }
  setTimeout(() => (button.textContent = "Copy"), 2000);
}

// This runs before the first paint, so a dark page never flashes white.
const chosenTheme = withStorage((storage) => storage.getItem(THEME_KEY));
if (chosenTheme) document.documentElement.dataset.theme = chosenTheme;

document.addEventListener("DOMContentLoaded", () => {
  setUpThemeButton(document.getElementById("theme"));
  document.getElementById("find")?.addEventListener("submit", (event) => {
    event.preventDefault();
    const query = new URLSearchParams(new FormData(event.target));
    location.href = `${event.target.getAttribute("action")}#${query}`;
  });
  // Following this link would replace the filters, which live in the fragment.
  document.querySelector(".skip").addEventListener("click", (event) => {
    event.preventDefault();
    document.querySelector("main").focus();
  });
});

document.addEventListener("click", (event) => {
  if (event.target.matches(".command button")) copyCommand(event.target);
});

document.addEventListener("keydown", (event) => {
  const isPlain = !event.ctrlKey && !event.metaKey && !event.altKey;
  if (event.key !== "/" || !isPlain || event.target.matches("input, select")) return;
  event.preventDefault();
  document.querySelector("input[type=search]")?.focus();
});
