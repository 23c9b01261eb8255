import re

from tests.lsp.games import CHILD, PARENT, Family
from tests.support import lsp


class Rename(Family):
    def renamed(self, path, marked, name):
        changes = self.editor.at(path, marked, "rename", newName=name)["changes"]
        texts = {self.parent: PARENT, self.child: CHILD}
        return [lsp.edited(text, changes.get(file.as_uri(), [])) for file, text in texts.items()]

    def test_a_name_changes_throughout_a_family(self):
        self.editor.write(self.parent, PARENT)
        for path, marked, name in [
            (self.child, "and fr|ee", "free"),
            (self.child, "none(a|t", "at"),
            (self.parent, "rule lone|ly", "lonely"),
            (self.parent, "move pl|ace", "place"),
            (self.parent, "piece st|one", "stone"),
        ]:
            with self.subTest(marked):
                # Comments and titles keep their words.
                wanted = [
                    "".join(
                        line if line.startswith(("//", "test")) else re.sub(rf"\b{name}\b", "新名", line)
                        for line in text.splitlines(keepends=True)
                    )
                    for text in (PARENT, CHILD)
                ]
                self.assertEqual(self.renamed(path, marked, "新名"), wanted)

    def test_a_namesake_is_left_alone(self):
        other = self.write("other.game", PARENT.replace('"parent"', '"other"'))
        self.assertNotIn(
            other.as_uri(), self.editor.at(self.child, "and fr|ee", "rename", newName="open")["changes"]
        )

    def test_a_change_of_meaning_is_refused(self):
        self.editor.write(self.parent, PARENT)
        for path, marked, name, cause in [
            (self.child, "and fr|ee", "beside", "is taken"),
            (self.child, "and fr|ee", "enemy", "is taken"),
            (self.parent, "choose a|t", "free", "is taken"),
            (self.parent, "define bes|ide", "any", "is taken"),  # only the variant, on its own, uses `any`
            (self.child, "and fr|ee", "move", "cannot be a name"),
            (self.child, "and fr|ee", "c3", "cannot be a name"),
            (self.child, "and fr|ee", "a b", "cannot be a name"),
            (self.child, "ene|my", "foe", "belongs to the library"),
            (self.parent, "squ|ares", "boxes", "of the language itself"),
            (self.child, "inher|ited", "old", "of the language itself"),
        ]:
            with self.subTest(marked=marked, name=name), self.assertRaisesRegex(lsp.Refused, cause):
                self.editor.at(path, marked, "rename", newName=name)

    def test_a_name_that_pictures_or_moves_rest_on_is_refused(self):
        picture = 'setup """\n  . . B\n  . . .\n  W . .\n"""\n'
        self.editor.write(self.parent, PARENT.replace("== 8", "> 0") + picture)
        with self.assertRaises(lsp.Refused):
            self.editor.at(self.parent, "bla|ck", "rename", newName="red")
        self.assertTrue(self.editor.at(self.parent, "bla|ck", "rename", newName="blue")["changes"])
        naming = "move vote { choose who in (black, white) }\n"
        self.editor.write(self.parent, PARENT.replace("== 8", "> 0") + naming)
        with self.assertRaisesRegex(lsp.Refused, "text of moves"):
            self.editor.at(self.parent, "bla|ck", "rename", newName="blue")

    def test_a_file_that_does_not_parse_may_hide_a_use(self):
        self.write("broken.game", 'game "broken" extends "parent"\ndefine x = (free\n')
        with self.assertRaisesRegex(lsp.Refused, "broken.game"):
            self.editor.at(self.child, "and fr|ee", "rename", newName="open")
