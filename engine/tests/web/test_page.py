"""Drives the example page in headless Chromium, and judges it by its pixels. Usage: test_page.py BUILD_FOLDER"""

import functools
import http.server
import os
import shutil
import sys
import threading
import unittest

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.support.wait import WebDriverWait

BALL, CRATE, NOTHING = [0xD1, 0x49, 0x5B, 255], [0xE0, 0xA4, 0x58, 255], [0, 0, 0, 0]
QUIET = "--disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update"

COLOUR_AT = """
    const canvas = document.querySelector("canvas"), scale = canvas.width / 21, [x, y] = arguments;
    return [...canvas.getContext("2d").getImageData((x + 10.5) * scale, (10.5 - y) * scale, 1, 1).data];"""

STEP_THE_WHOLE_API = """
    const topple = await (await import("/bin/topple.mjs")).default(), out = topple._malloc(4);
    const made = topple._tp_world_create(0, out), world = topple.HEAPU32[out / 4];
    const stepped = topple._tp_world_step(world, 1 / 60), refused = topple._tp_world_step(world, -1);
    return [made, stepped, refused, topple.UTF8ToString(topple._tp_last_error())];"""


class Files(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


class Page(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Files, directory=sys.argv[1]))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        cls.addClassCleanup(server.server_close)
        cls.address = f"http://127.0.0.1:{server.server_port}/web/"
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        for option in ["--headless", "--disable-sync", "--window-size=1000,800", *QUIET.split()]:
            options.add_argument(option)
        if os.geteuid() == 0:
            options.add_argument("--no-sandbox")
        cls.browser = webdriver.Chrome(options=options, service=Service(shutil.which("chromedriver")))
        cls.addClassCleanup(cls.browser.quit)

    def setUp(self):
        self.browser.get(self.address)

    def tearDown(self):
        self.assertEqual([line for line in self.browser.get_log("browser") if line["level"] == "SEVERE"], [])

    def see(self, colour, x, y):
        WebDriverWait(self.browser, 30, 0.05).until(
            lambda browser: browser.execute_script(COLOUR_AT, x, y) == colour, f"no {colour} at ({x}, {y})"
        )

    def point_at(self, x, y):
        canvas = self.browser.find_element("tag name", "canvas")
        scale = canvas.size["width"] / 21
        return webdriver.ActionChains(self.browser).move_to_element_with_offset(canvas, x * scale, (5 - y) * scale)

    def test_the_ball_falls_and_is_dragged_and_dropped(self):
        self.see(BALL, -7, 0.1)
        self.see(CRATE, 4, 5.85)
        self.point_at(-7, 0.8).click_and_hold().perform()
        self.point_at(-7, 7).perform()
        self.see(BALL, -7, 7)
        self.see(NOTHING, -7, 0.8)
        if "TOPPLE_SCREENSHOT" in os.environ:
            self.browser.save_screenshot(os.environ["TOPPLE_SCREENSHOT"])
        webdriver.ActionChains(self.browser).release().perform()
        self.see(BALL, -7, 0.1)

    def test_javascript_calls_the_whole_api_module(self):
        *statuses, message = self.browser.execute_script(f"return (async () => {{{STEP_THE_WHOLE_API}}})()")
        self.assertEqual(statuses, [0, 0, 1])
        self.assertIn("dt must be", message)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
