"""The report as a reader uses it."""

import base64
import csv
import io
import json
import subprocess
from xml.etree import ElementTree

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput
from selenium.webdriver.support.wait import WebDriverWait

FIGURE = '[data-figure="queens-time"]'
TABLE = '[data-table="time-by-size-queens"]'
POINT = f"{FIGURE} .controls circle"


def unfold_table(page):
    page.one("#time-by-size-queens .numbers summary").click()


def centred(page, selector):
    page.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", page.one(selector))
    return page.one(selector)


def medians(page):
    return [cell.text for cell in page.all(f"{TABLE} tbody tr:not([hidden]) td:nth-child(3)")]


def test_the_first_screen_has_the_verdict_the_findings_and_the_command(page):
    assert "Every answer was checked and right" in page.one("#verdict").text
    assert "join, by 5.00×" in page.one(".findings").text
    last = page.all(".repeat")[-1].rect
    assert last["y"] + last["height"] < 768
    assert page.driver.execute_script("return performance.getEntriesByType('resource')") == []


def test_a_label_stays_text(page):
    assert page.all(".folders b")[1].text == page.label
    assert any(page.label in each.text for each in page.all(f"{FIGURE} text"))


def test_a_value_shows_on_hover(page):
    ActionChains(page.driver, duration=0).move_to_element(centred(page, POINT)).perform()
    tip = page.one("#tip").text
    assert "Board size N: 8" in tip and "20.0 ms" in tip and "19.5 ms – 20.5 ms" in tip


def test_a_value_shows_on_a_tap(page):
    page.open(390, 844)
    actions = ActionBuilder(page.driver, mouse=PointerInput("touch", "finger"), duration=0)
    actions.pointer_action.move_to(centred(page, POINT)).pointer_down().pointer_up()
    actions.perform()
    assert "20.0 ms" in WebDriverWait(page.driver, 10).until(lambda _: page.one("#tip").text)


def test_the_keyboard_reaches_the_values_and_the_series(page):
    page.driver.execute_script("arguments[0].focus()", page.one(f"{FIGURE} [role=switch]"))
    ActionChains(page.driver).send_keys(Keys.SPACE).key_down(Keys.SHIFT).send_keys(Keys.TAB).key_up(
        Keys.SHIFT
    ).perform()
    assert page.one("#tip").text.startswith("before, join")
    ActionChains(page.driver).send_keys(Keys.ARROW_RIGHT).perform()
    assert "Board size N: 9" in page.one("#tip").text
    ActionChains(page.driver).send_keys(Keys.ESCAPE).perform()
    assert not page.one("#tip").is_displayed()


def test_a_series_switches_off_and_on(page):
    first, second = (page.one(f'{FIGURE} g[data-series="series-{nth}"]') for nth in (0, 1))
    for visibility in ("hidden", "visible"):
        page.one(f"{FIGURE} [role=switch]").click()
        assert first.value_of_css_property("visibility") == visibility
        assert second.value_of_css_property("visibility") == "visible"


def test_a_table_sorts_by_value_and_filters_by_words(page):
    unfold_table(page)
    page.one(f"{TABLE} input").send_keys("BEFORE, bitmask")
    assert page.one(f"{TABLE} output").text == "3 of 12 rows"
    for order in (["20.0 ms", "200 ms", "2.00 s"], ["2.00 s", "200 ms", "20.0 ms"]):
        page.one(f"{TABLE} th:nth-child(3) button").click()
        assert medians(page) == order


@pytest.mark.parametrize(
    ("heading", "typed", "rows"),
    [
        ("Series", "2 threads", 2),
        ("Workers", "1", 14),
        ("Setting", "depth 2", 12),
        ("Series", "16x16", 4),
        ("Size", "1", 0),
        ("Size", "8,10", 8),
        ("Series", "join before", 3),
        ("Series", "join, bitmask", 12),
        ("Speed-up", ">1.5", 2),
        ("Median", "< 5 ms", 2),
        ("Median", "2.00 s", 1),
    ],
)
def test_each_column_has_a_filter_of_whole_words(page, heading, typed, rows):
    page.one('nav [href="#all-times"]').click()
    page.one(f'#all-times [aria-label="Filter by {heading}"]').send_keys(typed)
    assert page.one("#all-times output").text == f"{rows} of 16 rows"


def test_answers_sort_and_match_as_numbers(page):
    page.one('nav [href="#jobs-and-answers"]').click()
    page.one("#jobs-and-answers th:nth-child(2) button").click()
    answers = [cell.text for cell in page.all("#jobs-and-answers tbody td:nth-child(2)")]
    counts = [answer.split()[0] for answer in answers if answer.endswith("solutions")]
    assert list(dict.fromkeys(counts)) == ["92", "14,200", "2,279,184"]
    page.one("#jobs-and-answers input").send_keys("14200")
    assert page.one("#jobs-and-answers output").text.startswith("4 of")


def test_opening_a_table_moves_nothing_sideways_and_the_order_is_that_of_the_contents(page):
    def places():
        return [each.rect["x"] for each in page.all("main section, .numbers > summary")]

    before = places()
    page.driver.execute_script(
        "document.querySelectorAll('section .numbers').forEach(d => d.open = true)"
    )
    assert places() == before
    sections = sorted(page.all("main section"), key=lambda each: (each.rect["y"], each.rect["x"]))
    links = [link.get_attribute("hash")[1:] for link in page.all("nav a")[1:]]
    assert [section.get_attribute("id") for section in sections] == links[: len(sections)]


def test_a_figure_downloads_only_the_series_in_view(page):
    for switch in page.all(f"{FIGURE} [role=switch]")[:2]:
        switch.click()
    svg = page.download(f"{FIGURE} [data-save=svg]", "queens-time.svg")
    data = page.download(f"{FIGURE} [data-save=csv]", "queens-time.csv")
    assert "before" not in svg + data and "series-0" not in svg and "series-2" in svg
    assert len(data.splitlines()) == 7


def test_a_finger_reaches_the_series_a_bar_and_points_that_overlap(page):
    page.open(390, 844)
    page.driver.execute_script("document.querySelectorAll('details').forEach(d => d.open = true)")
    button = centred(page, f"{FIGURE} .switches button")
    assert button.rect["height"] >= 32
    button.click()
    assert page.one(f"{FIGURE} [role=switch]").get_attribute("aria-checked") == "false"

    end = centred(page, "#where-the-time-went circle[data-from]")
    ActionChains(page.driver, duration=0).move_to_element_with_offset(
        end, -120, 0
    ).click().perform()
    assert page.one("#tip").text.startswith("useful work")

    tips = set()
    for _ in range(2):
        start = centred(page, "#speed-up-by-threads-sudoku .controls circle")
        ActionChains(page.driver, duration=0).move_to_element(start).click().perform()
        tips.add(page.one("#tip").text)
    assert len(tips) == 2


def test_the_page_prints_whole(page):
    folded = len(page.all("details:not([open])"))
    pdf = base64.b64decode(page.driver.execute_cdp_cmd("Page.printToPDF", {})["data"])
    printed = subprocess.run(["pdftotext", "-", "-"], input=pdf, capture_output=True, check=True)
    assert b"Example CPU" in printed.stdout and b"Growth" in printed.stdout
    assert len(page.all("details:not([open])")) == folded > 0


def test_the_contents_unfold_a_section(page):
    assert not page.all("#machine-and-build[open]")
    page.one('nav [href="#machine-and-build"]').click()
    assert "Example CPU" in page.one("#machine-and-build[open] table").text


def test_a_figure_downloads_as_svg_and_csv(page):
    svg = ElementTree.fromstring(page.download(f"{FIGURE} [data-save=svg]", "queens-time.svg"))
    assert svg.tag == "{http://www.w3.org/2000/svg}svg" and page.label in "".join(svg.itertext())
    data = page.download(f"{FIGURE} [data-save=csv]", "queens-time.csv")
    rows = list(csv.reader(io.StringIO(data)))
    assert len(rows) == 13 and rows[1][1:5] == ["8", "0.02", "0.0195", "0.0205"]
    assert rows[-1][0].startswith(f"'{page.label}")


def test_a_table_downloads_as_csv_markdown_and_latex(page):
    unfold_table(page)
    data, markdown, latex = (
        page.download(f"{TABLE} [data-save={kind}]", f"time-by-size-queens.{kind}")
        for kind in ("csv", "md", "tex")
    )
    rows = list(csv.DictReader(io.StringIO(data)))
    assert (rows[0]["Median time (s)"], rows[0]["Median time, 95% interval low (s)"]) == (
        "0.02",
        "0.0195",
    )
    assert rows[-1]["Line"].startswith(f"'{page.label}")
    assert r'=1+1 \</script\>\<b\>"\&\$x\_1\$\\\|' in markdown
    for kind, content in (("csv", data), ("tex", latex)):
        assert content == (page.plots / f"time-by-size-queens.{kind}").read_text(encoding="utf-8")


def test_the_manifest_comes_with_the_command(page):
    assert (
        json.loads(page.download("[data-save=json]", "before-1-manifest.json"))["format_version"]
        == 1
    )


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_figures_follow_the_theme_and_its_button(page, scheme):
    page.open(scheme=scheme)
    inks = {"light": "rgb(34, 39, 46)", "dark": "rgb(230, 234, 239)"}
    assert page.one(f"{FIGURE} text").value_of_css_property("fill") == inks.pop(scheme)
    page.one("#theme").click()
    assert [page.one(f"{FIGURE} text").value_of_css_property("fill")] == list(inks.values())


def test_on_a_phone_nothing_overflows_and_the_median_is_in_view(page):
    page.open(360, 740)
    page.driver.execute_script("document.querySelectorAll('details').forEach(d => d.open = true)")
    assert page.driver.execute_script("return document.documentElement.scrollWidth") == 360
    median = page.one(f"{TABLE} tbody td:nth-child(3)").rect
    assert median["x"] + median["width"] <= 360


def test_without_scripts_figures_read_and_no_dead_button_shows(page):
    page.open(scripts=False)
    assert page.one(f"{FIGURE} svg").is_displayed()
    assert "20.0 ms" in page.one(f"{POINT} title").get_attribute("textContent")
    assert not any(button.is_displayed() for button in page.all("header button, figure button"))


@pytest.mark.parametrize("width", [1280, 390])
def test_every_table_has_its_first_result_in_sight_and_its_name_pinned(page, width):
    page.open(width, 800)
    page.driver.execute_script("document.querySelectorAll('details').forEach(d => d.open = true)")
    assert page.driver.execute_script("return document.documentElement.scrollWidth") <= width
    for name, heading in (
        ("rankings", "Verdict"),
        ("all-times", "Median"),
        ("where-the-time-went", "Efficiency"),
    ):
        frame = page.one(f"[data-table={name}] .scroll")
        (result,) = (each for each in page.all(f"[data-table={name}] th") if each.text == heading)
        assert result.rect["x"] + result.rect["width"] <= frame.rect["x"] + frame.rect["width"], (
            name
        )
        page.driver.execute_script("arguments[0].scrollLeft = 2000", frame)
        names = page.all(f"[data-table={name}] tbody td:first-child")
        assert names[0].rect["x"] == pytest.approx(frame.rect["x"], abs=1)
        assert names[0].text != names[1].text


@pytest.mark.parametrize(("typed", "rows"), [("bitmask before", 3), (">4", 0), ("n=8,n=9", 8)])
def test_the_filter_of_a_whole_table_reads_as_its_hint_says(page, typed, rows):
    page.one('nav [href="#all-times"]').click()
    box = page.one("#all-times .tools input")
    assert ">1.5" in box.get_attribute("placeholder")
    box.send_keys(typed)
    assert page.one("#all-times output").text == f"{rows} of 16 rows"


def test_the_command_under_a_figure_is_selected_whole(page):
    centred(page, f"{FIGURE} [data-copy]").click()
    selected = page.driver.execute_script("return getSelection().toString()")
    assert "plot.py" in selected and "--x size --y median_s --by folder --by method" in selected
