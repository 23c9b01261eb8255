"""Every diagnostic, as its reader sees it.

A case in a .txt file of this folder is a line `=== TITLE`, its files, and the command with its output:

    === an unknown name
    game "case" extends "base"
    --- other.game
    define x = 1
    $ gamec check case.game
    ...

The first file is case.game, and base.game lies beside it. `«TEXT×N»` stands for N copies of TEXT, with `#`
counting from 0 and `@` from 1, and `«hex 00ff»` for those bytes. GAMEC_UPDATE=1 writes the present output in.
"""

import os
import re
import shutil
from pathlib import Path

from tests.support import gamec

HERE = Path(__file__).parent
PAGES = sorted(HERE.glob("*.txt"))
CASE = re.compile(r"(?ms)^=== ([^\n]*)\n(.*?)^\$ gamec ([^\n]*)\n(.*?)(?=^=== |\Z)")


def expanded(text):
    def copies(match):
        return "".join(match[1].replace("#", str(i)).replace("@", str(i + 1)) for i in range(int(match[2])))

    text = re.sub(r"(?s)«([^«»]*)×(\d+)»", copies, text).encode()
    return re.sub("«hex (\\w+)»".encode(), lambda match: bytes.fromhex(match[1].decode()), text)


def lay_out(folder, files):
    folder.mkdir()
    shutil.copy(HERE / "base.game", folder)
    parts = ["case.game", *re.split(r"(?m)^--- (.*)\n", files)]
    for name, text in zip(parts[::2], parts[1::2], strict=True):
        (folder / name).write_bytes(expanded(text))
    return folder


def codes_in_the_compiler():
    sources = "".join(path.read_text(encoding="utf-8") for path in (gamec.ROOT / "compiler").rglob("*.cpp"))
    call = r'(?:\b(?:fail|warn|error|warning|refusal|exhaust)\(|fail_setup\(job, |code = |Severity::\w+,)\s*"([a-z]+(?:-[a-z]+)*)"'
    return set(re.findall(call, sources)) | {
        f"missing-{part}" for part in ("players", "board", "piece", "move")
    }


class Golden(gamec.TestCase):
    maxDiff = None

    def output_of(self, title, files, command):
        folder = lay_out(self.folder / title, files)
        done = gamec.run(*command.split(), cwd=folder)
        text = done.stdout + done.stderr
        self.assertEqual(done.returncode != 0, " error: " in text, text)
        self.assertIn(done.returncode, (0, 1, 2))
        # The prelude lies wherever the project does, and its lines move.
        text = re.sub(r"(?m)^.*/prelude\.game:\d+:\d+(.*\n)(?: +[\d.]* \|.*\n)*", r"prelude.game\1", text)
        return text + "\n"

    def test_each_case_prints_what_is_written_down(self):
        for page in PAGES:
            cases = CASE.findall(page.read_text(encoding="utf-8"))
            outputs = [self.output_of(title, files, command) for title, files, command, _ in cases]
            if os.environ.get("GAMEC_UPDATE"):
                cases = [(*case[:3], output) for case, output in zip(cases, outputs, strict=True)]
                page.write_text(
                    "".join("=== {}\n{}$ gamec {}\n{}".format(*case) for case in cases), encoding="utf-8"
                )
            for (title, _, _, expected), output in zip(cases, outputs, strict=True):
                with self.subTest(page=page.name, case=title):
                    self.assertEqual(output, expected, "if the change is meant, run this with GAMEC_UPDATE=1")

    def test_every_code_has_a_case(self):
        pages = "".join(page.read_text(encoding="utf-8") for page in PAGES)
        self.assertEqual(
            set(re.findall(r"(?m)(?:error|warning): .* \[([a-z-]+)\]$", pages)), codes_in_the_compiler()
        )

    def test_every_code_is_in_the_manual(self):
        page = (gamec.ROOT / "docs" / "diagnostics.md").read_text(encoding="utf-8")
        listed = re.findall(r"(?m)^\| `([a-z-]+)` \|", page.partition("## Codes")[2])
        self.assertEqual(set(listed), codes_in_the_compiler())
