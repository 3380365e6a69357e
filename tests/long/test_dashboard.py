"""The dashboard in a real Chromium, from file://."""

import re
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from tests import nights, stock

playwright = pytest.importorskip("playwright.sync_api", reason="`ci/full dashboard` installs it")
expect = playwright.expect
CASES = 2_500

# The least ratio of any text to what lies behind it, by the formula of WCAG 2.
LEAST_CONTRAST = """() => {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const luminance = (colours) => {
    for (const colour of colours) {
      canvas.fillStyle = colour;
      canvas.fillRect(0, 0, 1, 1);
    }
    const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data].map((byte) => byte / 255)
      .map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4));
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const behind = (e) => e ? [...behind(e.parentElement), getComputedStyle(e).backgroundColor] : [];
  const hasText = (e) => [...e.childNodes].some((node) => node.nodeValue?.trim());
  return Math.min(...[...document.querySelectorAll("body *")].filter(hasText).map((e) => {
    const ratio = luminance([getComputedStyle(e).color]) / luminance(behind(e));
    return Math.max(ratio, 1 / ratio);
  }));
}"""


def write_site(history):
    site = history.path.with_name("site")
    stock.run(stock.WHITTLE, "suite", "report", "--db", history.path, "-o", site, check=True)
    return site.as_uri()


@pytest.fixture(scope="module")
def history(tmp_path_factory):
    made = nights.generate(tmp_path_factory.mktemp("nights") / "whittle.db", CASES, 8)
    yield made
    made.db.close()


@pytest.fixture(scope="module")
def site(history):
    return write_site(history)


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium")
    if not program:
        pytest.skip("there is no chromium")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program)


@pytest.fixture
def page(browser):
    """Keeps its requests as `requests`. Fails on any error, and on any request for the network."""
    opened = browser.new_page(viewport={"width": 1440, "height": 900})
    opened.requests, errors = [], []
    opened.on("request", lambda request: opened.requests.append(request.url))
    opened.on("pageerror", lambda error: errors.append(error))
    opened.on("console", lambda message: errors.append(message.text))
    expect.set_options(timeout=30_000)
    yield opened
    opened.close()
    assert not errors and all(url.startswith("file://") for url in opened.requests)


def names(page):
    page.wait_for_selector("tbody[aria-busy=false]", state="attached")
    return page.locator(".opener").all_text_contents()


def tab_to(page, selector):
    for _ in range(60):
        page.keyboard.press("Tab")
        if page.evaluate("selector => document.activeElement.matches(selector)", selector):
            assert page.evaluate("getComputedStyle(document.activeElement).outlineStyle") != "none"
            return
    pytest.fail(f"the keyboard does not reach {selector}")


@pytest.mark.parametrize(("width", "height", "theme"), [(360, 640, "dark"), (1440, 900, "light")])
def test_every_page_fits_and_is_legible(page, site, width, height, theme):
    page.set_viewport_size({"width": width, "height": height})
    page.emulate_media(color_scheme=theme)
    page.goto(f"{site}/index.html")
    for answer in "#broke", "#unblock":
        expect(page.locator(answer)).to_be_in_viewport(ratio=1)
    cause = page.get_attribute("#unblock a", "href")
    for path in "index.html", cause, "causes.html", "cases.html#columns=runs":
        page.goto(f"{site}/{path}")
        expect(page.locator("[aria-busy=true]")).to_have_count(0)
        assert page.evaluate("document.documentElement.scrollWidth") == width
        assert page.evaluate(LEAST_CONTRAST) >= 4.5
        assert not re.search(r"\b(undefined|null|NaN)\b", page.inner_text("main"))


def test_each_count_on_the_first_page_leads_to_that_many_cases(page, site):
    page.goto(f"{site}/index.html")
    links = page.locator("main a[href^='cases.html#']:not([href*='case='])").evaluate_all(
        "links => links.map((link) => [link.href, link.textContent])"
    )
    counted = [(url, found[0]) for url, text in links if (found := re.search(r"[\d,]+", text))]
    assert len(counted) > 20
    page.goto(f"{site}/cases.html")
    names(page)
    for url, count in dict(counted).items():
        page.locator("#status").evaluate("status => status.replaceChildren()")
        page.goto(url)
        expect(page.locator("#status"), url).to_have_text(f"{count} of 2,500 cases")


def test_the_grid_loads_in_pieces_and_its_filters_make_a_link(page, site, history):
    page.goto(f"{site}/cases.html")
    assert names(page) == sorted(history.cases)[:100]
    assert re.findall(r"/((?:cases|details)-\d+)\.js", " ".join(page.requests)) == ["cases-0"]
    page.click("#more")
    assert names(page) == sorted(history.cases)[:200]

    page.fill("[name=q]", "RESIZE -family_1")
    page.select_option("[name=target]", "cpu")
    page.wait_for_url(re.compile("q=RESIZE.*target=cpu"))
    wanted = history.db.execute(
        """SELECT name FROM results JOIN cases ON cases.id = case_id
           JOIN verdicts ON verdicts.id = verdict_id
           WHERE run_id = (SELECT max(id) FROM runs WHERE config = 'cpu')
           AND cause LIKE '%Resize%' AND name NOT GLOB '*family_1*' ORDER BY name"""
    ).fetchall()
    assert wanted and names(page) == [name for (name,) in wanted]
    page.reload()
    assert names(page) == [name for (name,) in wanted]
    expect(page.locator("[name=q]")).to_have_value("RESIZE -family_1")
    page.click("[type=reset]")
    expect(page.locator("#status")).to_have_text("2,500 cases")
    page.go_back()
    expect(page.locator("[name=target]")).to_have_value("cpu")


def test_by_keyboard_alone(page, site):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(f"{site}/index.html")
    light = page.evaluate("getComputedStyle(document.body).backgroundColor")
    tab_to(page, "#theme")
    page.keyboard.press("Enter")
    page.keyboard.press("/")
    page.keyboard.type("model_2499\n")
    expect(page.locator("#status")).to_have_text("1 of 2,500 cases")
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") != light
    tab_to(page, ".opener")
    page.keyboard.press("Enter")
    page.wait_for_selector(".command")
    tab_to(page, ".command button")
    page.keyboard.press("Space")
    expect(page.locator(":focus")).to_have_text("Copied")
    command = "whittle check onnx/zoo/family_74/model_2499 --iree 3.15.0rc20260308"
    assert page.evaluate("navigator.clipboard.readText()") == command


def test_versions_are_in_order_and_marks_need_no_colour(page, tmp_path):
    history = nights.History(tmp_path / "whittle.db")
    crash, doubt = nights.failed("crash: a"), nights.unknown("unsupported: b")
    runs = [
        ("3.14.0", "2026-09-01", {"a": nights.PASSED, "b": nights.COMPILED}),
        ("3.1.0", "2025-01-01", {"a": crash, "b": doubt}),
        ("3.11.0", "2026-03-01", {"a": nights.failed("crash: c")}),
    ]
    for iree, built, results in runs:
        history.add_run(0, results, iree=iree, iree_date=built)
    page.goto(f"{write_site(history)}/cases.html")
    history.db.close()
    expect(page.locator("thead .cell")).to_have_text(["3.1.0", "3.11.0", "3.14.0"])
    expect(page.locator("tbody .cell")).to_have_text(list("✕≠✓?·○"))


def test_what_a_fix_would_do_leads_to_its_cases(page, tmp_path):
    history = nights.History(tmp_path / "whittle.db")
    first = nights.failed("crash: first")
    second = replace(nights.failed("crash: <img src=x>"), origin="<img src=y>.py:3")
    results = {"a": nights.surveyed(first), "b": nights.surveyed(first, second), "c": first}
    history.add_run(0, results)
    site = write_site(history)
    history.db.close()
    for effect, name in ("frees", "a"), ("cannot_tell", "c"), ("moves", "b"), ("hidden", "b"):
        page.goto(f"{site}/causes.html")
        page.click(f"a[href$='fix={effect}']")
        expect(page.locator(".opener")).to_have_text([name])
    page.click(".opener")
    expect(page.locator(".blockers .cause")).to_have_text([first.cause, second.cause])
    expect(page.locator(".blockers")).to_contain_text(f"at {second.origin}")
    assert page.locator("img").count() == 0


def test_names_and_diagnostics_stay_text(page, tmp_path):
    history = nights.History(tmp_path / "whittle.db")
    text = nights.add_hostile_text(history)
    site = write_site(history)
    history.db.close()
    page.goto(f"{site}/index.html")
    steps = [
        ("#jumps tbody a", ".detail p"),
        (".detail .cause", "h1"),
        ("nav a[href$='causes.html']", "#list .cause"),
    ]
    for link, shown in steps:
        assert page.locator("img").count() == 0 and page.title() != "ran"
        page.click(link)
        expect(page.locator(shown)).to_have_text(text)
    assert page.locator("img").count() == 0


@pytest.mark.parametrize(("width", "height", "theme"), [(360, 640, "dark"), (1440, 900, "light")])
def test_slowdowns_are_on_the_first_screen(page, tmp_path, width, height, theme):
    with closing(sqlite3.connect("whittle.db")) as db:
        db.executescript((stock.ROOT / "tests/formats/history-3.sql").read_text())
    stock.run(stock.WHITTLE, "suite", "report", check=True)
    site = (tmp_path / "site").as_uri()
    page.set_viewport_size({"width": width, "height": height})
    page.emulate_media(color_scheme=theme)
    page.goto(f"{site}/index.html")
    expect(page.locator("#slower")).to_be_in_viewport(ratio=1)
    cause = page.get_attribute("#slowdowns a[href^='causes/']", "href")
    for path in "index.html", cause, "cases.html#case=conv.mlir":
        page.goto(f"{site}/{path}")
        expect(page.locator("[aria-busy=true]")).to_have_count(0)
        expect(page.locator("main")).to_contain_text("lost time in onnx.Conv")
        assert page.evaluate("document.documentElement.scrollWidth") == width
        assert page.evaluate(LEAST_CONTRAST) >= 4.5
