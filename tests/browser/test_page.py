"""The report as a reader uses it."""

import csv
import io
import json
from xml.etree import ElementTree

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput
from selenium.webdriver.support.wait import WebDriverWait

FIGURE = '[data-figure="queens-time-1"]'
TABLE = '[data-table="time-by-size"]'
POINT = f"{FIGURE} .controls circle"


def unfold_table(page):
    page.one("#time-by-size .numbers summary").click()


def centred(page, selector):
    page.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", page.one(selector))
    return page.one(selector)


def medians(page):
    return [cell.text for cell in page.all(f"{TABLE} tr:not([hidden]) td:nth-child(3)")]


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
    page.one(f"{TABLE} input").send_keys("BEFORE bitmask")
    assert page.one(f"{TABLE} output").text == "3 of 12 rows"
    for order in (["20.0 ms", "200 ms", "2.00 s"], ["2.00 s", "200 ms", "20.0 ms"]):
        page.one(f"{TABLE} th:nth-child(3) button").click()
        assert medians(page) == order


def test_the_contents_unfold_a_section(page):
    assert not page.all("#machine-and-build[open]")
    page.one('nav [href="#machine-and-build"]').click()
    assert "Example CPU" in page.one("#machine-and-build[open] table").text


def test_a_figure_downloads_as_svg_and_csv(page):
    svg = ElementTree.fromstring(page.download(f"{FIGURE} [data-save=svg]", "queens-time-1.svg"))
    assert svg.tag == "{http://www.w3.org/2000/svg}svg" and page.label in "".join(svg.itertext())
    data = page.download(f"{FIGURE} [data-save=csv]", "queens-time-1.csv")
    rows = list(csv.reader(io.StringIO(data)))
    assert len(rows) == 13 and rows[1][1:5] == ["8", "0.02", "0.0195", "0.0205"]
    assert rows[-1][0].startswith(f"'{page.label}")


def test_a_table_downloads_as_csv_markdown_and_latex(page):
    unfold_table(page)
    data, markdown, latex = (
        page.download(f"{TABLE} [data-save={kind}]", f"time-by-size.{kind}")
        for kind in ("csv", "md", "tex")
    )
    rows = list(csv.DictReader(io.StringIO(data)))
    assert (rows[0]["Median (s)"], rows[0]["Median, 95% interval low (s)"]) == ("0.02", "0.0195")
    assert rows[-1]["Method"].startswith(f"'{page.label}")
    assert r'=1+1 \</script\>\<b\>"\&\$x\_1\$\\\|' in markdown
    assert r"\&\$x\_1\$\textbackslash{}\textbar{}" in latex and r"95\% interval" in latex


def test_the_manifest_comes_with_the_command(page):
    assert json.loads(page.download("[data-save=json]", "manifest.json"))["format_version"] == 1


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
    median = page.one(f"{TABLE} td:nth-child(3)").rect
    assert median["x"] + median["width"] <= 360


def test_without_scripts_figures_read_and_no_dead_button_shows(page):
    page.open(scripts=False)
    assert page.one(f"{FIGURE} svg").is_displayed()
    assert "20.0 ms" in page.one(f"{POINT} title").get_attribute("textContent")
    assert not any(button.is_displayed() for button in page.all("header button, figure button"))
