"""A client of `gamec lsp`."""

import json
import os
import subprocess

from tests.support import gamec

ABLE = {
    "textDocument": {
        "hover": {"contentFormat": ["markdown"]},
        "documentSymbol": {"hierarchicalDocumentSymbolSupport": True},
    }
}


class Refused(Exception):
    def __init__(self, error):
        super().__init__(error["message"])
        self.code = error["code"]


def units(text):
    return len(text.encode("utf-16-le")) // 2


def position(text, offset):
    before = text[:offset]
    return {"line": before.count("\n"), "character": units(before.rpartition("\n")[2])}


def offset(text, place):
    lines = text.split("\n")
    start = lines[place["line"]].encode("utf-16-le")[: 2 * place["character"]].decode("utf-16-le")
    return sum(len(line) + 1 for line in lines[: place["line"]]) + len(start)


def excerpt(text, span):
    return text[offset(text, span["start"]) : offset(text, span["end"])]


def edited(text, edits):
    for edit in sorted(edits, key=lambda edit: -offset(text, edit["range"]["start"])):
        start, end = (offset(text, edit["range"][side]) for side in ("start", "end"))
        text = text[:start] + edit["newText"] + text[end:]
    return text


class Editor(subprocess.Popen):
    """Use it in a `with`."""

    def __init__(self, folder=None, system_locale="C.UTF-8", **more):
        environment = {**os.environ, "LC_ALL": system_locale}
        super().__init__([gamec.GAMEC, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment)
        self.count = 0
        self.texts = {}
        self.heard = []
        self.diagnostics = {}
        self.start = self.ask("initialize", capabilities=ABLE, rootUri=folder and folder.as_uri(), **more)

    def send_bytes(self, data):
        self.stdin.write(data)
        self.stdin.flush()

    def send(self, message):
        body = message if isinstance(message, bytes) else json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.send_bytes(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))

    def tell(self, method, **parameters):
        self.send({"method": method, "params": parameters})

    def hear(self):
        header = self.stdout.readline()
        assert header.startswith(b"Content-Length: "), f"the server ended with status {self.wait()}"
        assert self.stdout.readline() == b"\r\n"
        message = json.loads(self.stdout.read(int(header.split()[1])))
        if message.get("method") == "textDocument/publishDiagnostics":
            self.diagnostics[message["params"]["uri"]] = message["params"]["diagnostics"]
        else:
            self.heard.append(message)
        return message

    def ask(self, method, **parameters):
        self.count += 1
        self.send({"id": self.count, "method": method, "params": parameters})
        while (message := self.hear()).get("id") != self.count:
            pass
        self.heard.pop()
        if "error" in message:
            raise Refused(message["error"])
        return message["result"]

    def write(self, path, text):
        """Opens or changes a file without saving it, and returns its diagnostics."""
        uri = path if isinstance(path, str) else path.as_uri()
        self.count += 1
        file = {"uri": uri, "version": self.count}
        if uri in self.texts:
            self.tell("textDocument/didChange", textDocument=file, contentChanges=[{"text": text}])
        else:
            self.tell("textDocument/didOpen", textDocument={**file, "languageId": "game", "text": text})
        self.texts[uri] = text
        while (told := self.hear().get("params", {})).get("version") != self.count:
            assert told.get("type") != 1, told
        return self.diagnostics[uri]

    def about(self, path, method, **more):
        return self.ask(f"textDocument/{method}", textDocument={"uri": path.as_uri()}, **more)

    def at(self, path, marked, method, **more):
        """Asks at the `|` of a piece of the file's text."""
        text = self.texts[path.as_uri()]
        place = position(text, text.index(marked.replace("|", "")) + marked.index("|"))
        return self.about(path, method, position=place, **more)
