"""Every message of the sources has a translation with the same placeholders."""

import gettext
import itertools
import re
import subprocess
import unittest

from tests.support import chinese, gamec
from tools import messages


def placeholders(text):
    count = itertools.count()
    return {int(number) if number else next(count) for number in re.findall(r"\{(\d?)\}", text)}


@unittest.skipIf(gamec.SANITIZED, "it tests the catalogues, not the program")
class Catalogues(gamec.TestCase):
    def problems(self, catalogue, template):
        compared = subprocess.run(
            ["msgcmp", "--no-fuzzy-matching", catalogue, template], capture_output=True, check=False
        )
        compiled = self.folder / "compiled.mo"
        subprocess.run(["msgfmt", "-o", compiled, catalogue], check=True)
        with compiled.open("rb") as file:
            translations = gettext.GNUTranslations(file)._catalog
        found = compared.stderr.decode().splitlines()
        for key, translation in translations.items():
            english = (key[0] if isinstance(key, tuple) else key).rpartition("\4")[2]
            if english and placeholders(english) != placeholders(translation):
                found.append(f"other placeholders: {english}")
        return found

    def test_each_is_whole(self):
        template = self.folder / "gamec.pot"
        messages.extract(template)
        catalogues = sorted(gamec.ROOT.glob("locale/*.po"))
        self.assertTrue(catalogues)
        for catalogue in catalogues:
            self.assertEqual(self.problems(catalogue, template), [], "run ./dev messages, and translate")

    def test_a_gap_is_noticed(self):
        header = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=UTF-8\\n"\n\n'
        template = self.write("gap.pot", header + 'msgid "{} wins"\nmsgstr ""\n')
        for entry, is_right in [("{0}获胜", True), ("", False), ("获胜", False), ("{1}获胜", False)]:
            catalogue = self.write("gap.po", header + f'msgid "{{}} wins"\nmsgstr "{entry}"\n')
            self.assertEqual(self.problems(catalogue, template) == [], is_right, entry)
        self.assertEqual(
            chinese.english_in("错误：there is no `x`，见 `put it on the board`"), ["there is no"]
        )
