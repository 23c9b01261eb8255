"""The reference pages leave nothing out."""

import re
import unittest

from tests.support import chinese, gamec


def read(*patterns):
    paths = [path for pattern in patterns for path in sorted(gamec.ROOT.glob(pattern))]
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)


def words_in_code(page):
    prose = re.sub(r"(?ms)^```.*?^```$", "", read(page))
    return set(re.findall(r"\w+", " ".join(re.findall(r"`([^`]+)`", prose))))


def examples(page):
    """Its rules and commands, without what is translated: comments, notes, titles and output."""
    found = []
    for info, text in re.findall(
        r"(?ms)^ *```(game.*?|console)\n(.*?)^ *```$", page.read_text(encoding="utf-8")
    ):
        lines = re.findall(r"(?m)^ *\$ .*", text) if info == "console" else text.split("\n")
        rules = re.sub(
            r'//.*|(?<=test )"[^"]*"|note (?:english|chinese|assumed|source) "[^"]*"', "", "\n".join(lines)
        )
        found.append((info, rules.split()))
    return found


class Reference(unittest.TestCase):
    def test_the_prelude_page_has_a_row_for_each_definition_and_no_other(self):
        defined = re.findall(r"(?m)^(?:define|action) (\w+(?:\(.*?\))?)", read("stdlib/prelude.game"))
        self.assertIn("slide(ways)", defined)
        self.assertCountEqual(re.findall(r"(?m)^\| `(.+?)` \|", read("docs/prelude.md")), defined)

    def test_the_language_page_has_every_keyword(self):
        keywords = set(re.findall(r"'([a-z]+)'", read("grammar/*.g4")))
        self.assertIn("otherwise", keywords)
        self.assertEqual(keywords - words_in_code("docs/language.md"), set())

    def test_the_language_page_has_every_built_in_name(self):
        names = set(
            re.findall(r'(?:\{\{+|grid\(|extreme\()"(\w+)"', read("compiler/elaborate/built_in*.cpp"))
        )
        self.assertLessEqual({"through", "squares"}, names)
        self.assertEqual(names - words_in_code("docs/language.md"), set())


class Translations(unittest.TestCase):
    pages = sorted([*gamec.ROOT.glob("README.zh.md"), *gamec.ROOT.glob("docs/*.zh.md")])

    def test_the_examples_are_those_of_the_english_page(self):
        self.assertGreater(len(self.pages), 5)
        for page in self.pages:
            with self.subTest(page.name):
                self.assertEqual(examples(page), examples(page.with_name(page.name.replace(".zh", ""))))

    def test_the_reference_leaves_nothing_out(self):
        translated_output = {"playing": {"hand", "of", "unseen", "chance", "gives"}}
        for name in ("language", "prelude", "playing"):
            english = {word for word in words_in_code(f"docs/{name}.md") if word.islower()}
            english -= translated_output.get(name, set())
            self.assertEqual(english - words_in_code(f"docs/{name}.zh.md"), set(), name)

    def test_no_english_sentence_is_left(self):
        for page in self.pages:
            prose = re.sub(
                r"(?ms)^ *```.*?^ *```$|^出处：.*?$|^.*\]\(\.\./.*?$|^\| \[.*?$",
                "",
                page.read_text(encoding="utf-8"),
            )
            self.assertEqual(chinese.english_in(prose), [], page.name)


class Links(unittest.TestCase):
    def test_each_leads_to_a_file_and_a_heading(self):
        def anchors(page):
            headings = re.findall(r"(?m)^#+ (.*)", page.read_text(encoding="utf-8"))
            return {re.sub(r"[^\w -]", "", heading).replace(" ", "-").lower() for heading in headings}

        for page in [*gamec.ROOT.glob("*.md"), *gamec.ROOT.glob("docs/*.md")]:
            prose = re.sub(r"(?ms)^```.*?^```$|`[^`\n]*`", "", page.read_text(encoding="utf-8"))
            for path, anchor in set(re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose)):
                target = page.parent / path if path else page
                with self.subTest(page=page.name, link=f"{path}#{anchor}"):
                    self.assertTrue(target.exists() and (not anchor or anchor in anchors(target)))
