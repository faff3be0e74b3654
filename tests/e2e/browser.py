"""Headless Chromium, for pages on disk or on our server."""

import json
import os
import re
import shutil

from helpers import wait_until
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By

FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-dev-shm-usage",
]


class Pages:
    """What either browser can do, given `all` and `evaluate`."""

    def one(self, selector):
        return self.all(selector)[0]

    def texts(self, selector):
        """Of the elements that can be seen."""
        return self.evaluate(
            "[...document.querySelectorAll(arguments[0])]"
            ".filter(e => e.checkVisibility()).map(e => e.textContent)",
            selector,
        )

    def leave_by(self, action):
        """Does something that loads another page, and waits for that."""
        self.evaluate("window.isOld = true")
        action()
        wait_until(lambda: self.evaluate("!window.isOld && document.readyState == 'complete'"))

    def click(self, selector):
        self.leave_by(self.one(selector).click)


class Browser(Pages):
    def __init__(self):
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        for flag in FLAGS + (["--no-sandbox"] if os.geteuid() == 0 else []):
            options.add_argument(flag)
        options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
        self.driver = webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)

    def open(self, path, width=1200, scheme="light", media="screen", height=800):
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": media, "features": features})
        self.driver.get(path if isinstance(path, str) else path.as_uri())

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def evaluate(self, expression, *arguments):
        return self.driver.execute_script("return " + expression, *arguments)

    def complaints(self):
        """Console messages, and requests for anything but a page on disk, since the last call."""
        events = [json.loads(entry["message"])["message"] for entry in self.driver.get_log("performance")]
        requests = [event["params"] for event in events if event["method"] == "Network.requestWillBeSent"]
        urls = [sent["request"]["url"] for sent in requests if sent["documentURL"].startswith("file:")]
        foreign = [
            url
            for url in urls
            if not re.fullmatch(r"file:.*\.html|file:.*/matches[^/]*/[^/]*\.js|data:.*", url)
        ]
        return foreign + self.driver.get_log("browser")
