"""Drives the pages in WebKit, the engine of Safari and of every browser on an iPhone. It uses Debian's WebKitGTK."""

import os
import shutil
import subprocess

import pytest
from django.conf import settings

from tests.browser import LAPTOP, session_of

PATIENCE_S = 30


@pytest.fixture(scope="module")
def webkit_environment(tmp_path_factory):
    """The environment in which WebKit runs: a screen that nobody sees, and a home of its own."""
    if not (shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        pytest.skip("needs WebKit: install Debian's webkit2gtk-driver and xvfb")
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "2000x1300x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        yield {
            "PATH": os.environ["PATH"],
            "HOME": str(tmp_path_factory.mktemp("webkit")),
            "DISPLAY": f":{screen.stdout.readline().strip()}",
            "LANG": "C.UTF-8",
            "NO_AT_BRIDGE": "1",
            # Without a graphics card, compositing is many times slower.
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        }
        screen.terminate()


@pytest.fixture(scope="module")
def webkit_driver(webkit_environment):
    from selenium.webdriver import WebKitGTK, WebKitGTKOptions, WebKitGTKService

    service = WebKitGTKService(shutil.which("WebKitWebDriver"), env=webkit_environment)
    with WebKitGTK(WebKitGTKOptions(), service) as driver:
        yield driver


class Page:
    """Selenium's driver, with steps that wait for the page."""

    def __init__(self, driver, origin):
        self.driver, self.origin = driver, origin

    def open(self, path, size=LAPTOP, account=None, language="en"):
        self.driver.get(f"{self.origin}/time/")
        self.driver.delete_all_cookies()
        self.driver.add_cookie({"name": settings.LANGUAGE_COOKIE_NAME, "value": language, "path": "/"})
        if account:
            self.driver.add_cookie({"name": settings.SESSION_COOKIE_NAME, "value": session_of(account), "path": "/"})
        toolbar = self.driver.get_window_size()["height"] - self.evaluate("innerHeight")
        self.driver.set_window_size(size["width"], size["height"] + toolbar)
        self.driver.get(self.origin + path)
        assert not self.text("#too-old")

    def evaluate(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def until(self, condition, message=""):
        """Waits until `condition()` gives something true, also while the page is changing."""
        from selenium.common import WebDriverException
        from selenium.webdriver.support.wait import WebDriverWait

        wait = WebDriverWait(self.driver, PATIENCE_S, poll_frequency=0.1, ignored_exceptions=[WebDriverException])
        return wait.until(lambda _: condition(), message)

    def find(self, selector):
        return self.driver.find_element("css selector", selector)

    def text(self, selector):
        """What can be seen of it."""
        return self.find(selector).text

    def says(self, selector, words):
        self.until(lambda: words in self.text(selector), f"{selector} does not say {words!r}")

    def click(self, selector):
        self.until(lambda: self.find(selector).click() or True, f"cannot click on {selector}")

    def press(self, name):
        button = f"//button[normalize-space()='{name}']"
        self.until(lambda: self.driver.find_element("xpath", button).click() or True, f"cannot press {name}")

    def type(self, keys):
        """Types wherever the focus is. A new line is Enter."""
        from selenium.webdriver import ActionChains, Keys

        ActionChains(self.driver).send_keys(keys.replace("\n", Keys.RETURN)).perform()


@pytest.fixture
def webkit(webkit_driver, live_server, database):
    yield Page(webkit_driver, live_server.url)
    webkit_driver.get("about:blank")
