"""The report and the plot as a browser shows them, in Debian's Chromium."""

import base64
import csv
import hashlib
import io
import itertools
import os
import random
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest
from PIL import Image
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

PROGRAM = os.environ.get("CUTSET", Path(sysconfig.get_path("scripts")) / "cutset")
MARKUP = "</script><img src=x onerror=alert(1)>"
NAMES = [MARKUP, "<!--", "{title}", 'a"b&amp;', "Zoë", "東京", "Москва", "مصر", "दिल्ली", "🙂"]
PHONE = {"width": 360, "height": 740, "deviceScaleFactor": 2, "mobile": True}


@pytest.fixture(scope="module")
def browser():
    driver, chromium = shutil.which("chromedriver"), shutil.which("chromium")
    if not (driver and chromium):
        pytest.skip("needs Debian's chromium and chromium-driver")
    options = webdriver.ChromeOptions()
    options.binary_location = chromium
    # The sandbox cannot start as root or in most containers.
    for flag in ("headless", "no-sandbox", "disable-dev-shm-usage", "window-size=1100,1400"):
        options.add_argument(f"--{flag}")
    options.add_argument("--host-resolver-rules=MAP * ~NOTFOUND")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as session:
        yield session


class Page:
    def __init__(self, browser, folder):
        self.browser = browser
        self.folder = folder

    def table(self, name, header, rows):
        with open(self.folder / name, "w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([header.split(), *rows])
        return name

    def open(self, command, edges, *options, output="report.html"):
        graph = self.table("<b>&graph.csv", "source target", edges)
        flag = "--report" if output.endswith("html") else "--plot"
        line = [PROGRAM, command, graph, *options, flag, output, "--quiet"]
        subprocess.run(line, cwd=self.folder, check=True)
        self.browser.get((self.folder / output).as_uri())

    def one(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def each(self, selector, expression="item.textContent"):
        script = f"return [...document.querySelectorAll(arguments[0])].map(item => {expression})"
        return self.browser.execute_script(script, selector)

    def wait(self, condition):
        return WebDriverWait(self.browser, 30, 0.02).until(lambda _: condition())

    def search(self, text):
        # Typing cannot send characters beyond the basic plane, so this pastes.
        self.browser.execute_async_script(
            """const [field, text, done] = arguments;
            field.value = text;
            field.oninput().then(done);""",
            self.one("#search"),
            text,
        )
        return self.each("#matches button")

    def hover(self, element):
        ActionChains(self.browser, duration=0).move_to_element(element).perform()
        return self.wait(lambda: self.one("#tooltip").text)

    def view_width(self):
        return self.each("#map svg", "item.viewBox.baseVal.width")[0]


@pytest.fixture
def page(browser, tmp_path):
    yield Page(browser, tmp_path)
    browser.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})
    assert browser.get_log("browser") == []


def cliques(*groups):
    """In a chain, joined by their first members."""
    inside = [pair for group in groups for pair in itertools.combinations(group, 2)]
    return inside + list(itertools.pairwise(group[0] for group in groups))


def teams(*sizes):
    return cliques(*([f"team{team} no{i}" for i in range(size)] for team, size in enumerate(sizes)))


@pytest.mark.parametrize(
    "job", ["bisect", "mincut", "communities --scan", "partition -k 3", "spectrum"]
)
def test_every_report_is_self_contained_and_fits_a_phone(page, job):
    page.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", PHONE)
    command, *options = job.split()
    page.open(command, [*teams(5, 6, 7), ("team0 no1", "long" * 50)], *options)
    assert page.each("html", "item.scrollWidth") == [PHONE["width"]]
    assert page.browser.execute_script("return performance.getEntriesByType('resource')") == []
    assert page.one("code").text.startswith(f"cutset {command} '<b>&graph.csv'")
    assert min(page.each("svg", "item.getBoundingClientRect().width")) > 300
    if command != "spectrum":
        assert page.one("#search").size["width"] > 120
        assert min(page.each(".tools button", "item.offsetHeight")) >= 40
        assert {"modularity", "cut", "normalized cut"} <= set(page.each("dt"))


def test_names_stay_text_in_every_script(page):
    groups = [NAMES[:5], NAMES[5:]]
    parts = [(name, group[0]) for group in groups for name in group]
    page.open("score", cliques(*groups), page.table("parts.csv", "node part", parts))
    assert page.each("img, b b") == []
    assert len(page.each("script")) == 2
    assert set(NAMES[1:]) <= set(page.each("#map text"))
    assert set(page.each("#parts bdi")) == set(NAMES)
    for name, part in parts:
        assert page.search(name) == [f"{name} · part {part}"]
    assert page.hover(page.one("#map circle")) == f"{MARKUP} · part {MARKUP}"
    assert page.each("img") == []

    page.open("mincut", cliques(*groups))
    assert page.each("img") == []
    assert MARKUP in page.each("td")


def test_search_finds_rings_and_goes_to_a_node(page):
    page.open("communities", [*teams(4, 12), ("team0 no1", "Zoë")])
    whole = page.view_width()
    assert page.search("ZOE") == ["Zoë · part 1"]
    assert page.search("nobody") == []
    assert page.one("#found").text == "No nodes match."
    page.one("#search").clear()
    page.one("#search").send_keys("team1 no1")
    expected = [f"team1 no{i} · part 0" for i in (1, 10, 11)]
    page.wait(lambda: page.each("#matches button") == expected)
    assert len(page.each(".ring")) == 3

    page.one("#search").send_keys(Keys.ENTER)
    assert page.hover(page.one(".ring")) == expected[0]
    page.one("#zoom-in").click()
    assert page.view_width() < whole / 1.5
    corner = page.one("#map svg").get_dom_attribute("viewBox")
    ActionChains(page.browser).drag_and_drop_by_offset(page.one("#map"), 40, 20).perform()
    assert page.one("#map svg").get_dom_attribute("viewBox") != corner
    page.one("#zoom-reset").click()
    assert page.view_width() == whole


def test_the_table_sorts_by_number(page):
    page.open("communities", teams(9, 12, 8, 10))
    sizes = "#parts td:nth-child(2)"
    assert page.each(sizes) == ["12", "10", "9", "8"]
    page.one("#parts th:nth-child(2) button").click()
    assert page.each(sizes) == ["8", "9", "10", "12"]
    page.one("#parts th:last-child button").click()
    assert page.each(sizes) == ["9", "12", "8", "10"]
    page.one("#parts th:last-child button").click()
    assert page.each(sizes) == ["10", "8", "12", "9"]


def test_the_matrix_is_an_image_of_the_edges(page):
    page.open("bisect", teams(3, 3))
    data = page.one(".matrix image").get_dom_attribute("href").partition(",")[2]
    image = Image.open(io.BytesIO(base64.b64decode(data))).convert("RGB")
    hues = (r - b for r, _, b in (image.getpixel((x, y)) for y in range(6) for x in range(6)))
    cells = "".join("." if hue == 0 else "o" if hue > 0 else "b" for hue in hues)
    assert cells == ".bbo.. b.b... bb.... o...bb ...b.b ...bb.".replace(" ", "")


def test_a_large_graph_is_searched_through_its_parts(page):
    nodes = [*range(-5, 20_000), *range(2**53 - 3, 2**53 + 3), *range(30_000, 40_000, 2)]
    page.open("bisect", itertools.pairwise(nodes))
    for node, part in [(-4, 0), (0, 0), (12_000, 0), (19_999, 1), (2**53 + 1, 1), (39_998, 1)]:
        assert page.search(str(node))[0] == f"{node} · part {part}"
    assert page.search("30001") == []
    assert page.hover(page.one("#map circle")).startswith("Part ")


def test_a_report_with_too_many_names_keeps_the_hubs_and_says_so(page):
    names = [hashlib.sha512(str(i).encode()).hexdigest() for i in range(60_000)]
    page.open("mincut", [*itertools.pairwise(names), *(("hub", name) for name in names[:9])])
    assert (page.folder / "report.html").stat().st_size < 5e6
    assert len(page.search("hub")) == 1
    assert "out of 60,001" in page.one("#found").text


@pytest.mark.parametrize("nodes", [30, 90, 300])
def test_no_two_texts_of_a_plot_overlap(page, nodes):
    draw = random.Random(nodes)
    stems = ["Al", "WWW", "Maximilian ", "東京都", "Щёлково", "illi"]
    names = [f"{draw.choice(stems)}{i}" for i in range(nodes)]
    edges = [(name, draw.choice(names[: i + 1])) for i, name in enumerate(names[1:] * 2)]
    page.open("bisect", edges, output="plot.svg")
    if nodes < 100:
        assert set(names) <= set(page.each("text"))
    # A line's box is taller than its letters.
    boxes = page.each(
        "text", "(b => [b.left, b.right, b.top + 2, b.bottom - 2])(item.getBoundingClientRect())"
    )
    for a, b in itertools.combinations(boxes, 2):
        assert a[1] <= b[0] or b[1] <= a[0] or a[3] <= b[2] or b[3] <= a[2]
