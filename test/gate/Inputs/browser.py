"""Uses the HTML report in Chromium: browser.py CHROMIUM REPORT."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

QUIET = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"]
QUIET += ["--disable-component-update", "--disable-sync"]


class Browser:
    """Speaks the DevTools protocol over a pipe."""

    def __init__(self, program, profile):
        flags = ["--headless", "--remote-debugging-pipe", f"--user-data-dir={profile}", *QUIET]
        flags += ["--no-sandbox"] if os.geteuid() == 0 else []
        command = ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", program, *flags]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
        self.unread, self.events, self.count, self.session = b"", [], 0, {}
        page = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **page)
        for domain in ("Page", "Runtime", "Log", "Network"):
            self.call(f"{domain}.enable")
        self.call("Emulation.setDeviceMetricsOverride", width=1280, height=720, deviceScaleFactor=1, mobile=False)

    def receive(self):
        while b"\0" not in self.unread:
            piece = self.process.stdout.read(1 << 16)
            assert piece, "the browser has ended"
            self.unread += piece
        text, _, self.unread = self.unread.partition(b"\0")
        self.events.append(json.loads(text))
        return self.events[-1]

    def call(self, method, **params):
        self.count += 1
        request = {"id": self.count, "method": method, "params": params, **self.session}
        self.process.stdin.write(json.dumps(request).encode() + b"\0")
        while (reply := self.receive()).get("id") != self.count:
            pass
        assert "error" not in reply, reply
        return reply["result"]

    def seen(self, method):
        return [event["params"] for event in self.events if event.get("method") == method]

    def open(self, url):
        for each in ("about:blank", url):
            loads = len(self.seen("Page.loadEventFired"))
            self.call("Page.navigate", url=each)
            while len(self.seen("Page.loadEventFired")) == loads:
                self.receive()

    def value(self, expression):
        return self.call("Runtime.evaluate", expression=expression, returnByValue=True)["result"].get("value")

    def each(self, selector, expression="node.textContent"):
        return self.value(f"[...document.querySelectorAll({json.dumps(selector)})].map((node) => {expression})")

    def click(self, selector, text=""):
        index = next(i for i, held in enumerate(self.each(selector)) if text in held)
        node = f"document.querySelectorAll({json.dumps(selector)})[{index}]"
        box = self.value(f"{node}.scrollIntoView(), {node}.getBoundingClientRect().toJSON()")
        for kind in ("mousePressed", "mouseReleased"):
            self.call(
                "Input.dispatchMouseEvent", type=kind, x=box["x"] + 9, y=box["y"] + 9, button="left", clickCount=1
            )

    def choose(self, name, value):
        assert value in self.each(f"#{name} option", "node.value"), self.each(f"#{name} option")
        change = f"node.value = {json.dumps(value)}, node.dispatchEvent(new Event('input', {{bubbles: true}}))"
        self.each(f"#{name}", f"({change})")

    def close(self):
        self.session = {}
        self.call("Browser.close")
        self.process.wait(30)


def examine(page, url):
    page.open(url)
    assert page.each("#count") == ["253 of 253 findings"], page.each("#count")
    assert len(page.each("#list a")) == 200
    page.click("#list button")
    assert len(page.each("#list a")) == 253

    page.choose("folder", "src/")
    assert page.each("#list .check") == ["cuda-shared-race", "cuda-missing-sync"]
    page.choose("folder", "src/kernels/")
    assert page.each("#check option") == ["all checks", "cuda-shared-race (1)"]
    assert page.each(".lane h4") == ["thread 0", "thread 63"]
    assert page.each(".lane mark") == ["tile[threadIdx.x]", "tile[63 - threadIdx.x]"]
    left, right = page.each(".lane", "node.getBoundingClientRect().toJSON()")
    assert left["top"] == right["top"] and left["right"] <= right["left"], (left, right)
    assert page.each(".added") == ["+   __syncthreads();"]
    assert page.each(".page h3", "node.checkVisibility()")[0] is False
    page.click(".page summary")
    assert page.each(".page h3", "node.checkVisibility() && node.textContent")[:2] == ["What it does", "Why it is bad"]

    page.choose("folder", "")
    page.choose("check", "cuda-missing-sync")
    assert page.each(".lane h4") == ["'fill' on the default stream", "the host"]
    page.choose("check", "")
    page.click("#search")
    page.call("Input.insertText", text="ONERROR")
    assert page.each("#count") == ["1 of 253 findings"]

    # Names and source text stay text, and a link leads back to the finding.
    page.click("#list a")
    page.open(page.value("location.href"))
    shown = page.each("#detail")[0]
    assert "<img src=x onerror=window.ran=1>.cu" in shown and "</script><script>window.ran=1</script><!--" in shown
    assert page.value("window.ran") is None and not page.each("img") and len(page.each("script")) == 2
    assert page.each("#failures summary") == ["1 file not fully analysed"]
    assert "<b>bold</b>" in page.each("#failures")[0] and not page.each("b")

    assert not page.seen("Runtime.exceptionThrown") + page.seen("Log.entryAdded"), page.seen("Log.entryAdded")
    assert {each["request"]["url"] for each in page.seen("Network.requestWillBeSent")} <= {url, "about:blank"}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as profile:
        page = Browser(sys.argv[1], profile)
        try:
            examine(page, Path(sys.argv[2]).resolve().as_uri())
        finally:
            page.close()
