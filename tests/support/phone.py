"""The page in Chromium or WebKit, at a phone's width, worked by a finger or by the keyboard alone.

With TRICKLAB_SCREENSHOTS set to a folder, pictures of the page are left there.
"""

import json
import os
import shutil
import subprocess
import threading
import time
from contextlib import contextmanager
from pathlib import Path

from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select

WIDTH, HEIGHT = 320, 640
PATIENCE = 120  # seconds; the first answer may wait for the compiler
DOUBLE_TAP, FINGER = 0.4, 40  # a little more than the page's own
PROGRAMS = {"chromium": ("chromium", "chromedriver"), "webkit": ("WebKitWebDriver", "Xvfb")}

# Faults and downloads are noted where a test can read them.
WATCH = """
window.faults = []; window.downloads = [];
addEventListener("error", (event) => faults.push(event.message));
addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
addEventListener("securitypolicyviolation", (event) => faults.push(event.blockedURI));
const address = URL.createObjectURL;
URL.createObjectURL = (blob) => (blob.text().then((text) => downloads.push(text)), address(blob));
HTMLAnchorElement.prototype.click = () => {};
"""
TOO_WIDE = """
const wide = (each) => each.scrollWidth > each.clientWidth && /auto|scroll/.test(getComputedStyle(each).overflowX);
const root = document.documentElement;
const inner = [...document.querySelectorAll("body *:not(input, select)")].filter(wide);
return [...(root.scrollWidth > root.clientWidth ? [root] : []), ...inner].map((each) => each.tagName + each.id);
"""


def is_installed(name):
    return all(map(shutil.which, PROGRAMS[name]))


@contextmanager
def chromium(folder):
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in ("--headless=new", "--no-sandbox", "--disable-background-networking", "--disable-dev-shm-usage"):
        options.add_argument(flag)
    options.add_argument(f"--user-data-dir={folder}")
    with webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver"))) as driver:
        resize(driver, WIDTH, HEIGHT)
        driver.execute_cdp_cmd("Emulation.setScrollbarsHidden", {"hidden": True})
        yield driver


def resize(driver, width, height):
    """In Chromium."""
    metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
    driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)


@contextmanager
def webkit(folder):
    """WebKitGTK's own small browser, on a screen in memory."""
    (folder / "gtk-3.0").mkdir()  # its toolbar would otherwise be wider than a phone
    (folder / "gtk-3.0" / "gtk.css").write_text("* { min-width: 0; padding: 0; margin: 0 }")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1600x1600x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as screen:
        try:
            environment = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            environment |= {f"XDG_{kind}_HOME": str(folder) for kind in ("CONFIG", "CACHE", "DATA")}
            options = webdriver.WebKitGTKOptions()
            options.binary_location = str(max(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
            options.add_argument("--automation")
            service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=environment)
            with webdriver.WebKitGTK(options, service) as driver:
                for _ in range(2):  # the frame around the page is known only once it has been drawn
                    inner = driver.execute_script("return [innerWidth, innerHeight]")
                    outer = driver.get_window_size()
                    driver.set_window_size(outer["width"] + WIDTH - inner[0], outer["height"] + HEIGHT - inner[1])
                yield driver
        finally:
            screen.terminate()


class Phone:
    def __init__(self, driver, server):
        self.driver = driver
        self.server = server
        self.by_keyboard = False
        self._faults = []
        self._last_tap = 0, (0, 0)

    def js(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def until(self, condition, *arguments):
        """From the text of a JavaScript expression."""
        deadline = time.monotonic() + PATIENCE
        while not (found := self.js(f"return {condition}", *arguments)):
            assert time.monotonic() < deadline, f"{condition}: {self.text('#error')} {self.faults()}"
            time.sleep(0.01)
        return found

    def settle(self):
        self.until("document.body?.ariaBusy === 'false'")

    def faults(self):
        return self._faults + self.js("return window.faults ?? []")

    def _loaded(self, load):
        self._faults = self.faults()
        load()
        self.js(f"if (!window.faults) {{ {WATCH} }}")
        self.settle()

    def go(self, address=""):
        self._loaded(lambda: self.driver.get(f"http://127.0.0.1:{self.server.port}/{address}"))

    def forget(self, **stored):
        """Empty the browser's store, and put these items into it."""
        self.driver.get(f"http://127.0.0.1:{self.server.port}/style.css")
        self.js("localStorage.clear()")
        for key, item in stored.items():
            self.js("localStorage.setItem(...arguments)", f"tricklab.{key}", json.dumps(item))

    def stored(self, key):
        return json.loads(self.js("return localStorage.getItem(arguments[0])", f"tricklab.{key}"))

    def mishaps(self):
        """Each takes what the user does next, and does that under its own misfortune."""

        def reload(action):
            before = self.state()
            self.reload()
            assert self.state() == before
            action()

        def go_back(action):
            before = self.state()
            self.step(-1)
            self.step(1)
            assert self.state() == before
            action()

        def drop(action):
            self.server.to_drop = 3
            action()
            assert self.server.to_drop == 0

        def restart(action):
            self.server.stop()
            (starting := threading.Timer(1.5, self.server.start)).start()
            action()
            starting.join()

        return [reload, go_back, drop, restart]

    def state(self):
        return self.choices(), self.texts("#board .name, #board .total, #board .said, #facts, #prompt, #sheet")

    def reload(self):
        self._loaded(self.driver.refresh)

    def step(self, way):
        """Back, for -1, or Forward. It must stay within the page."""
        self.js(
            "window.moved = false; addEventListener('popstate', () => (moved = true)); history.go(arguments[0])", way
        )
        self.until("window.moved")
        self.settle()

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((each) => each.textContent)"
        return [text.replace("\ufe0e", "") for text in self.js(script, selector)]

    def text(self, selector):
        return "".join(self.texts(selector))

    def wait_for(self, selector, text=""):
        self.until("document.querySelector(arguments[0])?.textContent.match(arguments[1])", selector, text or ".")
        return self.text(selector)

    def choices(self):
        return self.js("return [...document.querySelectorAll('#choices button:enabled')].map((key) => key.value)")

    def box(self, selector):
        """Where it is on the screen."""
        return self.js("return document.querySelector(arguments[0]).getBoundingClientRect().toJSON()", selector)

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def strike(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()

    def reach(self, selector):
        """By Tab, and among the keys by the arrows."""
        script = """
            const [target, here] = [document.querySelector(arguments[0]), document.activeElement];
            const areKeys = [target, here].every((each) => each.closest("#choices"));
            return target !== here && [areKeys, Boolean(target.compareDocumentPosition(here) & 2)];
        """
        for _ in range(400):
            if not (way := self.js(script, selector)):
                return
            are_keys, is_ahead = way
            if are_keys:
                self.strike(Keys.RIGHT if is_ahead else Keys.LEFT)
            elif is_ahead:
                self.strike(Keys.TAB)
            else:
                ActionChains(self.driver).key_down(Keys.SHIFT).send_keys(Keys.TAB).key_up(Keys.SHIFT).perform()
        raise AssertionError(f"The keyboard cannot reach {selector}")

    def press(self, selector):
        if self.by_keyboard:
            self.reach(selector)
            self.strike(Keys.SPACE)
        else:
            self._finger_on(selector).click()
            self._last_tap = time.monotonic(), self._last_tap[1]
        self.settle()

    def _finger_on(self, selector):
        """As people do, pause before a second tap on the same spot."""
        script = """
            const target = document.querySelector(arguments[0]);
            const centre = ({ x, y, width, height }) => [x + width / 2, y + height / 2];
            const isClear = target.contains(document.elementFromPoint(...centre(target.getBoundingClientRect())));
            if (!isClear) target.scrollIntoView({ block: "center" });
            return [target, centre(target.getBoundingClientRect())];
        """
        target, spot = self.js(script, selector)
        then, last = self._last_tap
        if max(abs(one - other) for one, other in zip(spot, last, strict=True)) < FINGER:
            time.sleep(max(then + DOUBLE_TAP - time.monotonic(), 0))
        self._last_tap = then, spot
        return target

    def tap(self, moves):
        for move in str(moves).split():
            self.press(f'#choices button[value="{move}"]')

    def double_tap(self, move):
        self._last_tap = time.monotonic(), self._last_tap[1]
        target = self._finger_on(f'#choices button[value="{move}"]')
        ActionChains(self.driver, duration=0).move_to_element(target).click().pause(0.12).click().perform()
        self._last_tap = time.monotonic(), self._last_tap[1]
        self.settle()

    def open(self, view):
        self.press(f'nav button[value="{view}"]')

    def choose(self, selector, value):
        if not self.by_keyboard:
            self._finger_on(selector)
            Select(self.find(selector)).select_by_value(str(value))
            self.settle()
            return
        self.reach(selector)
        script = """
            const { options, selectedIndex } = document.querySelector(arguments[0]);
            return [...options].findIndex((option) => option.value === arguments[1]) - selectedIndex;
        """
        while steps := self.js(script, selector, str(value)):
            self.strike(Keys.DOWN if steps > 0 else Keys.UP)
            self.settle()

    def write(self, selector, text, ending=Keys.TAB):
        if self.by_keyboard:
            self.reach(selector)
        else:
            self._finger_on(selector).click()
        ActionChains(self.driver).key_down(Keys.CONTROL).send_keys("a").key_up(Keys.CONTROL).perform()
        self.strike(str(text), ending)
        self.settle()

    def type(self, text):
        self.write("#typed", text, Keys.ENTER)

    def saved(self, selector):
        """The text of the file that a button gives."""
        self.press(selector)
        return self.until("downloads.pop()")

    def look(self, name=""):
        assert self.js("return innerWidth") == WIDTH
        assert not (wide := self.js(TOO_WIDE)), wide
        if name and (folder := os.environ.get("TRICKLAB_SCREENSHOTS")):
            self.driver.save_screenshot(f"{folder}/{name}-{self.driver.name.split()[0].lower()}.png")
