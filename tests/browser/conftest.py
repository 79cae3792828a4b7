"""One report of two folders, alone in its folder, and a real browser to read it with."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By

from synthetic import Folder, around

REPORT = Path(__file__).resolve().parents[2] / "scripts/report.py"
FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync"
)
PATIENCE_S = 20
ANSWERS = {8: 92, 9: 2_279_184, 10: 14_200}  # Made up, and out of order as text.


class Page:
    # Each of its signs means something in HTML, SVG, LaTeX, Markdown or a spreadsheet.
    label = '=1+1 </script><b>"&$x_1$\\|'

    def __init__(self, driver, path, plots, downloads):
        self.driver, self.path, self.plots, self.downloads = driver, path, plots, downloads

    def open(self, width=1366, height=768, scheme="light", scripts=True):
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": width < 500}
        media = {"features": [{"name": "prefers-color-scheme", "value": scheme}]}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
        self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", media)
        self.driver.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": not scripts})
        self.driver.get(self.path.as_uri())

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def one(self, selector):
        return self.all(selector)[0]

    def download(self, selector, name):
        self.one(selector).click()
        path, deadline = self.downloads / name, time.monotonic() + PATIENCE_S
        while not (path.exists() and path.stat().st_size) and time.monotonic() < deadline:
            time.sleep(0.02)
        return path.read_text(encoding="utf-8")


@pytest.fixture(scope="session")
def report(tmp_path_factory):
    root = tmp_path_factory.mktemp("study")
    folders = Folder(root / "old"), Folder(root / "new", format_version=2)
    for folder, pace in zip(folders, (1, 0.5), strict=True):
        for size in (8, 9, 10):
            for method, time_s in (("bitmask", 0.02), ("join", 0.004)):
                times, answer = around(pace * time_s * 10 ** (size - 8)), ANSWERS[size]
                folder.runs(folder.queens(size, method), times, solutions=answer)
        grids = folder.sudoku(16)
        for threads in (1, 2):
            folder.runs(grids, around(pace / threads**0.8), threads)
    command = [sys.executable, REPORT, *(folder.write() for folder in folders)]
    subprocess.run([*command, "--label", "before", Page.label], check=True)
    alone = Path(shutil.copy(folders[0].path / "report.html", tmp_path_factory.mktemp("alone")))
    return alone, folders[0].path / "plots"


@pytest.fixture(scope="session")
def driver():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in FLAGS.split() + ["--no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(flag)
    with webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options) as chrome:
        yield chrome


@pytest.fixture
def page(driver, report, tmp_path):
    """The report on a laptop. Whatever a test does with it, the console must stay empty."""
    saving = {"behavior": "allow", "downloadPath": str(tmp_path)}
    driver.execute_cdp_cmd("Browser.setDownloadBehavior", saving)
    opened = Page(driver, *report, tmp_path)
    opened.open()
    yield opened
    assert driver.get_log("browser") == []
