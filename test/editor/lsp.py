"""A small LSP client that drives a language server as an editor would."""

import json
import queue
import subprocess
import threading
from pathlib import Path

CAPABILITIES = {
    "general": {"positionEncodings": ["utf-32"]},
    "textDocument": {
        "publishDiagnostics": {"relatedInformation": True},
        "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix", "refactor"]}}},
    },
}
PATIENCE = 120


def findings(diagnostics, ignored=()):
    ours = [each for each in diagnostics if str(each.get("code")).startswith(("cuda-", "thrust-"))]
    return [each for each in ours if each["code"] not in ignored]


def errors(diagnostics):
    return [each["message"] for each in diagnostics if each["severity"] == 1]


def line_of(item):
    return item["range"]["start"]["line"] + 1


class Editor:
    def __init__(self, server, root, *options, index=False, env=None):
        self.root = Path(root)
        self.texts = {}
        self.version = 0
        self.requests = 0
        self.inbox = queue.Queue()
        self.process = subprocess.Popen(
            [
                server,
                "--log=error",
                "--background-index-priority=normal",
                f"--background-index={int(index)}",
                "--pch-storage=memory",
                *options,
            ],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=root,
            env=env,
        )
        threading.Thread(target=self.read, daemon=True).start()
        self.request("initialize", rootUri=self.root.as_uri(), capabilities=CAPABILITIES)
        self.notify("initialized")

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        with self.process:
            if failure:
                self.process.kill()
                return
            self.request("shutdown")
            self.notify("exit")
            assert self.process.wait(PATIENCE) == 0

    def read(self):
        while header := self.process.stdout.readline():
            self.process.stdout.readline()
            self.inbox.put(json.loads(self.process.stdout.read(int(header.split(b":")[1]))))
        self.inbox.put(None)

    def send(self, **message):
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def wait_for(self, wanted):
        while True:
            message = self.inbox.get(timeout=PATIENCE)
            assert message is not None, f"the server ended with status {self.process.wait()}"
            if wanted(message):
                return message

    def notify(self, method, **params):
        self.send(method=method, params=params)

    def request(self, method, **params):
        self.requests += 1
        self.send(id=self.requests, method=method, params=params)
        reply = self.wait_for(lambda message: message.get("id") == self.requests and "method" not in message)
        assert "error" not in reply, reply
        return reply["result"]

    def uri(self, name):
        return (self.root / name).as_uri()

    def diagnostics(self, name):
        """The next diagnostics of the file's latest version."""
        return self.wait_for(
            lambda message: (
                message.get("method") == "textDocument/publishDiagnostics"
                and message["params"]["uri"] == self.uri(name)
                and message["params"].get("version") == self.version
            )
        )["params"]["diagnostics"]

    def open(self, name):
        self.version += 1
        self.texts[name] = (self.root / name).read_bytes().decode("utf-8-sig", errors="replace")
        document = {"uri": self.uri(name), "languageId": "cuda", "version": self.version, "text": self.texts[name]}
        self.notify("textDocument/didOpen", textDocument=document)
        return self.diagnostics(name)

    def close(self, name):
        self.notify("textDocument/didClose", textDocument={"uri": self.uri(name)})

    def change(self, name, text):
        self.version += 1
        self.texts[name] = text
        self.notify(
            "textDocument/didChange",
            textDocument={"uri": self.uri(name), "version": self.version},
            contentChanges=[{"text": text}],
            wantDiagnostics=True,
        )
        return self.diagnostics(name)

    def ask(self, method, name, after):
        """A request about the place where the text `after` first ends."""
        before = self.texts[name][: self.texts[name].index(after) + len(after)].split("\n")
        position = {"line": len(before) - 1, "character": len(before[-1])}
        return self.request(f"textDocument/{method}", textDocument={"uri": self.uri(name)}, position=position)

    def quick_fixes(self, name, diagnostic):
        return self.request(
            "textDocument/codeAction",
            textDocument={"uri": self.uri(name)},
            range=diagnostic["range"],
            context={"diagnostics": [diagnostic], "only": ["quickfix"]},
        )

    def apply(self, name, action):
        text = self.texts[name]
        lines = text.split("\n")

        def offset(position):
            return sum(len(line) + 1 for line in lines[: position["line"]]) + position["character"]

        ((uri, edits),) = action["edit"]["changes"].items()
        assert uri == self.uri(name)
        for edit in reversed(sorted(edits, key=lambda edit: offset(edit["range"]["start"]))):
            text = text[: offset(edit["range"]["start"])] + edit["newText"] + text[offset(edit["range"]["end"]) :]
        return self.change(name, text)
