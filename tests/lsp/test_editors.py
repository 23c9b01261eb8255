"""Real Neovim, and the package for Visual Studio Code."""

import json
import os
import re
import subprocess
import sys
import unittest
import zipfile
from pathlib import Path

from tests.lsp.games import CHILD, PARENT
from tests.support import gamec

EXTENSION = gamec.ROOT / "editors" / "vscode"


class Editors(gamec.TestCase):
    @unittest.skipUnless(
        "GAMEC_NEOVIM" in os.environ, "`./dev test` installs Neovim where it has conda-forge"
    )
    def test_neovim_works_with_the_lines_of_the_manual(self):
        manual = (gamec.ROOT / "docs" / "editors.md").read_text(encoding="utf-8")
        self.write("init.lua", re.search(r"(?s)```lua\n(.*?)```", manual)[1])
        self.write("parent.game", PARENT)
        self.write("child.game", CHILD)
        path = f"{Path(gamec.GAMEC).resolve().parent}{os.pathsep}{os.environ['PATH']}"
        done = subprocess.run(
            [
                os.environ["GAMEC_NEOVIM"],
                "--clean",
                "--headless",
                "-n",
                "-l",
                Path(__file__).with_name("neovim.lua"),
            ],
            cwd=self.folder,
            env={**os.environ, "PATH": path, "XDG_STATE_HOME": str(self.folder)},
            capture_output=True,
            encoding="utf-8",
            check=False,
        )
        self.assertEqual(done.returncode, 0, done.stderr)

    @unittest.skipUnless(
        gamec.MAKES_PAGES and not gamec.SANITIZED, "it needs Debian's esbuild and the real build"
    )
    def test_the_package_holds_a_server_that_finds_its_library(self):
        build = Path(gamec.GAMEC).parent
        subprocess.run(
            [sys.executable, gamec.ROOT / "tools" / "make_extension.py", build, self.folder], check=True
        )
        with zipfile.ZipFile(self.folder / "gamec.vsix") as package:
            package.extractall(self.folder)
            mode = package.getinfo("extension/server/bin/gamec").external_attr >> 16
        unpacked = self.folder / "extension"
        self.assertIn("gamec/board", (unpacked / "extension.js").read_text(encoding="utf-8"))
        program = unpacked / "server" / "bin" / "gamec"
        program.chmod(mode)
        listed = json.loads(subprocess.check_output([program, "list", "--json"]))
        self.assertTrue(Path(listed[0]["path"]).is_relative_to(unpacked))

    def test_the_extension_has_chinese_for_all_its_words(self):
        def keys(name):
            return set(json.loads((EXTENSION / name).read_text(encoding="utf-8")))

        used = set(re.findall(r'"%(\w+)%"', (EXTENSION / "package.json").read_text(encoding="utf-8")))
        self.assertEqual((keys("package.nls.json"), keys("package.nls.zh-cn.json")), (used, used))
        scripts = "".join(path.read_text(encoding="utf-8") for path in EXTENSION.glob("*.ts"))
        self.assertEqual(keys("l10n/bundle.l10n.zh-cn.json"), set(re.findall(r'l10n\.t\("(.*?)"', scripts)))
