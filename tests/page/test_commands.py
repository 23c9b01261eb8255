"""Pages, rule sheets and galleries as files, and the server of `play --web`."""

import http.client
import os
import re
import socket
import subprocess
import unittest
from html.parser import HTMLParser
from pathlib import Path

from tests.support import gamec

VAST = """game "vast"
players black, white
board points(64, 64)
piece stone
stage later
move pass { say "pass"; next later }
move lay in later {
  choose shape in clusters(orthogonal, 1..3) where shape in empty
  put stone on shape
}
limit 9: draw
"""


class Text(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.parts, self.tags = [], set()
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)

    def handle_data(self, data):
        self.parts.append(data.strip())


class Sheets(gamec.TestCase):
    def test_it_has_the_board_the_set_up_the_rules_and_the_assumptions(self):
        rules = self.write(
            "r.game",
            'game "r" extends "chess"\nnote english "<i>Mate."\nnote chinese "将死。"\nnote assumed "A & B."',
        )
        sheet = Text(gamec.output("show", rules, "--sheet"))
        self.assertLessEqual({"<i>Mate.", "将死。", "A & B.", "knight", "b1 g1"}, set(sheet.parts))
        self.assertEqual(sheet.tags & {"svg", "i"}, {"svg"})

    def test_it_replaces_only_a_sheet(self):
        notes = self.write("notes.html", "<p>mine")
        self.assert_refused(gamec.run("show", "hex", "--sheet", "-o", notes), 1, "is not a rule sheet")
        for _ in range(2):
            gamec.output("show", "hex", "--sheet", "-o", self.folder / "sheet.html")


@unittest.skipUnless(gamec.MAKES_PAGES, "this gamec was built without the runtime of web pages")
class Pages(gamec.TestCase):
    def test_a_page_is_the_same_from_any_folder_and_in_any_locale(self):
        pages = []
        for name, locale in (("one", "C"), ("other", "zh_CN.UTF-8")):
            (self.folder / name).mkdir()
            rules = self.write(f"{name}/r.game", 'game "r" extends "tic-tac-toe"')
            env = {**os.environ, "PATH": "", "LC_ALL": locale}
            pages.append(gamec.output("build", rules, "--emit", "html", env=env))
        self.assertTrue(pages[0] == pages[1])

    def test_a_page_replaces_only_a_page(self):
        notes = self.write("notes.html", "<p>mine")
        self.assert_refused(gamec.run("build", "hex", "--emit", "html", "-o", notes), 1, "notes.html")
        for _ in range(2):
            gamec.output("build", "tic-tac-toe", "--emit", "html", "-o", self.folder / "game.html")

    def test_a_game_that_is_too_large_is_refused(self):
        page = self.folder / "game.html"
        done = gamec.run("build", self.write("r.game", VAST), "--emit", "html", "-o", page)
        self.assert_refused(done, 1, "`vast` is too large for a web page", "bytes of tables")
        self.assertFalse(page.exists())

    def test_a_gallery_stays_in_its_folder_and_spares_other_files(self):
        rules = self.write("r.game", 'game "../../out" extends "tic-tac-toe"')
        site = self.folder / "site"
        gamec.output("gallery", rules, "-o", site)
        written = {path.relative_to(self.folder).as_posix() for path in self.folder.rglob("*.*")}
        parts = ("index.html", "play/game.html", "rules/game.html", "pictures/game.svg")
        self.assertEqual(written, {"r.game", *(f"site/{part}" for part in parts)})
        self.write("index.html", "<p>mine")
        self.assert_refused(gamec.run("gallery", rules, "-o", self.folder), 1, "is not a gallery")


@unittest.skipUnless(gamec.MAKES_PAGES, "this gamec was built without the runtime of web pages")
class Server(gamec.TestCase):
    def setUp(self):
        super().setUp()
        self.write("r.game", 'game "r" extends "tic-tac-toe"')
        command = [gamec.GAMEC, "play", "r.game", "--web", "--port", "0"]
        server = self.enterContext(
            subprocess.Popen(command, stdout=subprocess.PIPE, cwd=self.folder, text=True)
        )
        self.addCleanup(server.terminate)
        self.port = int(re.search(r"127\.0\.0\.1:(\d+)/", server.stdout.readline())[1])

    def status(self, path="/", method="GET", **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.port)
        self.addCleanup(connection.close)
        connection.request(method, path, headers=headers)
        return connection.getresponse().status

    def test_it_serves_only_the_page_and_only_to_the_page(self):
        own = f"localhost:{self.port}"
        self.assertEqual([self.status(), self.status(Host=own, Origin=f"http://{own}")], [200, 200])
        for path in ("/r.game", "/../r.game", "//", "/?x"):
            self.assertIn(self.status(path), (400, 404))
        for headers in (
            {"Host": f"other.example:{self.port}"},
            {"Origin": "http://other.example"},
            {"Origin": "null"},
        ):
            self.assertEqual(self.status(**headers), 403)
        self.assertGreater(self.status(method="POST"), 400)

    def test_it_listens_on_loopback_and_shares_its_port_with_nobody(self):
        listening = re.findall(rf"(\w+):{self.port:04X} 0+:0000 0A", Path("/proc/net/tcp").read_text())
        self.assertEqual(listening, [socket.inet_aton("127.0.0.1")[::-1].hex().upper()])
        self.assert_refused(
            gamec.run("play", "tic-tac-toe", "--web", "--port", self.port), 1, "cannot listen"
        )
