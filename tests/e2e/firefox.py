"""Headless Firefox. Debian has no driver for it, so this speaks its own protocol, Marionette."""

import json
import socket
import subprocess

from browser import Pages
from helpers import PATIENCE, wait_until

# With no names to look up, it reaches only the tests' own server.
PREFERENCES = {"marionette.port": 0, "network.dns.disabled": True, "network.proxy.type": 0}


class Element:
    def __init__(self, browser, found):
        self.browser, (self.id,) = browser, found.values()

    def click(self):
        self.browser.send("ElementClick", id=self.id)

    def send_keys(self, text):
        self.browser.send("ElementSendKeys", id=self.id, text=text)

    @property
    def text(self):
        return self.browser.send("GetElementText", id=self.id)["value"]


class Firefox(Pages):
    def __init__(self, profile):
        profile.mkdir()
        (profile / "user.js").write_text(
            "".join(
                f"user_pref({json.dumps(name)}, {json.dumps(value)});\n"
                for name, value in PREFERENCES.items()
            )
        )
        self.process = subprocess.Popen(
            ["firefox-esr", "--headless", "--marionette", "--profile", profile],
            env={"HOME": profile, "PATH": "/usr/bin:/bin"},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        port = profile / "MarionetteActivePort"
        wait_until(lambda: port.exists() and port.read_text())
        self.stream = socket.create_connection(("127.0.0.1", int(port.read_text())), PATIENCE).makefile("rwb")
        self.receive()
        self.send("NewSession")

    def receive(self):
        size = b"".join(iter(lambda: self.stream.read(1) or b":", b":"))
        return json.loads(self.stream.read(int(size)))

    def send(self, command, **arguments):
        message = json.dumps([0, 0, f"WebDriver:{command}", arguments]).encode()
        self.stream.write(b"%d:%s" % (len(message), message))
        self.stream.flush()
        _, _, error, result = self.receive()
        assert not error or "unloaded" in error["message"], error
        return result or {}

    def open(self, url):
        self.send("Navigate", url=url)

    def all(self, selector):
        return [
            Element(self, found) for found in self.send("FindElements", using="css selector", value=selector)
        ]

    def evaluate(self, expression, *arguments):
        return self.send("ExecuteScript", script="return " + expression, args=arguments, sandbox=None).get(
            "value"
        )

    def quit(self):
        self.process.terminate()
        self.process.wait()
