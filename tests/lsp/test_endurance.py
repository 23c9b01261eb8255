"""Nothing ends the server. GAMEC_TEST_ALL=1 takes every prefix of every file of the library, which is slow."""

import os
import random

from tests.lsp.games import CHILD, Family
from tests.support import gamec, lsp

IS_WHOLE = "GAMEC_TEST_ALL" in os.environ
FILES = sorted([*gamec.ROOT.glob("stdlib/**/*.game"), *gamec.ROOT.glob("examples/*.game")])
AT_A_PLACE = ["hover", "completion", "definition", "prepareRename"]
REQUEST_FAILED = -32803


class BadInput(Family):
    def assert_alive(self):
        self.assertEqual(self.editor.write(self.child, CHILD), [])

    def test_a_malformed_message_gets_the_protocols_error(self):
        for body, code in [
            (b"{", -32700),
            (b'"\xff"', -32700),
            (b"", -32700),
            (b"[]", -32600),
            (b"[" * 100_000 + b"]" * 100_000, -32600),
            (b'{"id": {}, "method": "shutdown"}', -32600),
            (b'{"id": 1, "method": 7}', -32600),
            (b'{"id": 1, "method": "no/such"}', -32601),
            (b'{"id": 1, "method": "textDocument/hover"}', -32602),
            (b'{"id": 1, "method": "textDocument/hover", "params": {"textDocument": {"uri": 1}}}', -32602),
            (b'{"id": 1, "method": "initialize"}', -32600),
        ]:
            with self.subTest(body[:60]):
                self.editor.send(body)
                self.assertEqual(self.editor.hear()["error"]["code"], code)
        self.assert_alive()

    def test_a_bad_header_does_not_take_the_next_message_with_it(self):
        for junk in [
            b"hello\r\n\r\n",
            b"Content-Length: x\r\n\r\n{}",
            b"Content-Length: -1\r\n\r\n",
            b"\0" * 70_000,
        ]:
            self.editor.send_bytes(junk)
            self.assert_alive()

    def test_a_file_that_is_unknown_or_no_text_has_no_answers(self):
        (self.folder / "binary.game").write_bytes(b"\x00\xff\x00")
        for path in [self.folder / "missing.game", self.folder / "binary.game", self.folder]:
            self.assertIsNone(self.editor.about(path, "hover", position={"line": 0, "character": 0}))
        self.assertIsNone(self.editor.about(self.child, "hover", position={"line": 10**12, "character": -4}))
        self.assert_alive()

    def test_a_huge_paste_is_refused_at_once(self):
        for text in ["x" * 5_000_000, "a " * 400_000]:
            self.assertEqual([one["code"] for one in self.editor.write(self.child, text)], ["file-too-large"])
            self.editor.about(self.child, "completion", position={"line": 0, "character": 400_000})
        self.editor.send(b" " * (65 << 20))
        self.assertEqual(self.editor.hear()["error"]["code"], -32700)
        self.assert_alive()

    def test_it_ends_with_status_0_only_after_shutdown(self):
        self.editor.ask("shutdown")
        self.editor.tell("exit")
        self.assertEqual(self.editor.wait(), 0)
        with lsp.Editor() as other:
            other.tell("exit")
            self.assertEqual(other.wait(), 1)


class HalfWritten(gamec.TestCase):
    def setUp(self):
        super().setUp()
        self.editor = self.enterContext(lsp.Editor())
        self.chance = random.Random(1)

    def survives(self, path, text, offset):
        place = lsp.position(text, offset)
        found = self.editor.write(path, text)
        for one in found:
            self.assertLessEqual(lsp.offset(text, one["range"]["end"]), len(text))
        method = self.chance.choice([*AT_A_PLACE, "documentSymbol", "formatting", "codeAction", "codeLens"])
        try:
            self.editor.about(path, method, position=place, range={"start": place, "end": place})
        except lsp.Refused as refusal:
            self.assertEqual(refusal.code, REQUEST_FAILED, f"{method} in {path}: {refusal}")

    def each_file(self):
        for path in gamec.sample(FILES):
            yield path, path.read_text(encoding="utf-8")
            self.editor.tell("textDocument/didClose", textDocument={"uri": path.as_uri()})
            del self.editor.texts[path.as_uri()]

    def test_prefixes(self):
        for path, text in self.each_file():
            for length in range(len(text) + 1) if IS_WHOLE else self.chance.sample(range(len(text)), 2):
                self.survives(path, text[:length], length)

    def test_random_edits(self):
        for path, text in self.each_file():
            for _ in range(100 if IS_WHOLE else 1):
                at, source = (self.chance.randrange(len(text)) for _ in range(2))
                pasted = self.chance.choice(
                    ["", text[source : source + self.chance.randrange(30)], '"', "{", "🀄"]
                )
                self.survives(path, text[:at] + pasted + text[at + self.chance.randrange(12) :], at)
