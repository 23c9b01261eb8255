"""Diagnostics for editors and for terminals."""

import json
import os
import pty
import subprocess

from tests.support import gamec

BROKEN = 'game "broken" extends "chess"\n\tdefine 王 = 1\ndefine 王 = "\x1b"\n'


class Output(gamec.TestCase):
    def test_json_has_every_part(self):
        self.write("broken.game", BROKEN)
        done = gamec.run("check", "--json", "broken.game", "chess", "no-such-game", cwd=self.folder)
        twice, unknown = json.loads(done.stdout)
        place = {"file": "broken.game", "line": 3, "column": 8, "end_line": 3, "end_column": 9}
        earlier = {"file": "broken.game", "line": 2, "column": 9, "end_line": 2, "end_column": 10}
        self.assertEqual(
            twice,
            {
                **place,
                "severity": "error",
                "code": "declared-twice",
                "message": "`王` is declared twice",
                "hint": "to change the earlier one, put `replace` in front of this one",
                "notes": [{**earlier, "message": "the earlier one is here"}],
            },
        )
        self.assertEqual((unknown["code"], unknown["file"], unknown["line"]), ("unknown-game", None, None))
        self.assertEqual((done.returncode, done.stderr), (2, ""))

    def test_json_of_a_sound_file_is_an_empty_array(self):
        self.assertEqual(json.loads(gamec.output("check", "--json", "chess")), [])

    def on_terminal(self, **environment):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        self.addCleanup(os.close, theirs)
        command = [gamec.GAMEC, "check", self.write("broken.game", BROKEN)]
        subprocess.run(
            command, stderr=theirs, env={**os.environ, "TERM": "xterm", **environment}, check=False
        )
        return os.read(ours, 65536).decode()

    def test_colour_is_for_a_terminal_only(self):
        self.assertIn("\x1b[1;31merror:", self.on_terminal(NO_COLOR=""))
        self.assertNotIn("\x1b", self.on_terminal(NO_COLOR="1"))
        self.assertNotIn("\x1b", gamec.run("check", self.write("broken.game", BROKEN)).stderr)
