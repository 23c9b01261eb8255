import json

from tests.lsp.games import CHILD, PARENT, Family
from tests.support import gamec, lsp


def lines(locations):
    return [(place["uri"].rpartition("/")[2], place["range"]["start"]["line"] + 1) for place in locations]


class Diagnostics(Family):
    def test_they_are_those_of_check(self):
        text = PARENT.replace("in free", "in frees").replace("on at", "on 1")
        self.parent.write_text(text, encoding="utf-8")
        checked = json.loads(gamec.run("check", self.parent, "--json").stdout)
        self.assertTrue(checked)
        self.assertEqual(
            [
                (one["code"], one["range"]["start"]["line"] + 1)
                for one in self.editor.write(self.parent, text)
            ],
            [(one["code"], one["line"]) for one in checked],
        )

    def test_places_are_in_utf16_whatever_the_compiler_leaves_out(self):
        for before in [
            'note source "🀄𠀋" ',
            'note source "e\u0301" ',
            "\u200b",
            "region　甲＝（a1）　",
            "\t",
        ]:
            text = PARENT + before + "end e: win when any(emtpy)\n"
            for ends in ("\n", "\r\n"):
                with self.subTest(before=before, ends=ends):
                    found = self.editor.write(self.parent, text.replace("\n", ends))
                    self.assertEqual([lsp.excerpt(text, one["range"]) for one in found], ["emtpy"])

    def test_a_variant_follows_its_parent_before_that_is_saved(self):
        self.editor.write(self.parent, PARENT.replace("free", "vacant"))
        self.editor.about(self.child, "documentSymbol")
        self.assertIn(
            "nothing-to-replace", [one["code"] for one in self.editor.diagnostics[self.child.as_uri()]]
        )
        self.editor.tell("textDocument/didClose", textDocument={"uri": self.parent.as_uri()})
        self.editor.about(self.child, "documentSymbol")
        self.assertEqual(self.editor.diagnostics, {self.child.as_uri(): [], self.parent.as_uri(): []})

    def test_a_mistake_in_a_parent_is_shown_where_it_is_named(self):
        self.parent.write_text(PARENT + "define\n", encoding="utf-8")
        (found,) = self.editor.write(self.child, CHILD)
        self.assertEqual(lsp.excerpt(CHILD, found["range"]), '"parent"')
        self.assertEqual(found["relatedInformation"][0]["location"]["uri"], self.parent.as_uri())

    def test_a_text_that_is_on_no_disk_can_extend_the_library(self):
        self.assertEqual(self.editor.write("untitled:Untitled-1", 'game "mine" extends "go"\n'), [])

    def test_a_change_may_name_a_range(self):
        place = lsp.position(CHILD, CHILD.index("a1"))
        change = {"range": {"start": place, "end": place}, "text": "z"}
        self.editor.tell(
            "textDocument/didChange", textDocument={"uri": self.child.as_uri()}, contentChanges=[change]
        )
        self.editor.about(self.child, "documentSymbol")
        self.assertIn("za1", self.editor.diagnostics[self.child.as_uri()][0]["message"])


class Fixes(Family):
    def fixes(self, text):
        first = self.editor.write(self.parent, text)[0]
        actions = self.editor.about(
            self.parent, "codeAction", range=first["range"], context={"diagnostics": [first]}
        )
        return [
            lsp.edited(text, one["edit"]["changes"][self.parent.as_uri()]) for one in actions if "edit" in one
        ]

    def test_each_leads_back_to_the_right_text(self):
        for right, wrong in [
            ("= empty except", "= emtpy except"),
            ("mine and beside", "mine && beside"),
            ("// Where", "# Where"),
            ("define beside", "replace define beside"),
            ("end stuck", "// Not needed.\ndefine spare = a1\nend stuck"),
            ('game "parent"\n', ""),
        ]:
            with self.subTest(wrong):
                found = self.fixes(PARENT.replace(right, wrong))
                self.assertEqual([text.replace('"\n\nplayers', '"\nplayers') for text in found], [PARENT])

    def test_a_second_declaration_becomes_a_replacement(self):
        self.assertEqual(
            self.fixes(PARENT + "define free = empty\n"), [PARENT + "replace define free = empty\n"]
        )

    def test_a_likeness_that_would_not_mend_it_is_not_offered(self):
        self.assertEqual(self.fixes(PARENT.replace("in free", "in besid or free")), [])


class Completion(Family):
    def offered(self, typed):
        self.editor.write(self.child, CHILD + typed.replace("|", ""))
        return {item["label"]: item for item in self.editor.at(self.child, typed, "completion")}

    def test_it_fits_the_place_in_half_written_text(self):
        for typed, wanted, unwanted in [
            ("\nmo|\n", {"move", "define"}, {"free", "choose"}),
            ("move jump {\n  choose source in mine\n  |", {"choose", "shift"}, {"define", "free"}),
            (
                "move jump {\n  choose source in mine\n  remove so|",
                {"source", "beside", "mine", "count", "black"},
                {"at"},
            ),
            ("move jump {\n  if true { let inner = a1 }\n  remove i|", {"free"}, {"inner"}),
            ("define far(cells) = ce|", {"cells"}, {"move"}),
            ("rule tidy after |", {"place"}, {"free"}),
            ("rule tidy after place: remove |", {"at"}, set()),
            ("replace define |\n", {"free", "beside"}, {"place", "mine"}),
            ('use "swap-|\n', {"swap-rule", "parent"}, {"child", "free"}),
            ("note |\n", {"assumed"}, {"free"}),
            ("// a comment on fr|", set(), {"free", "move"}),
        ]:
            with self.subTest(typed):
                offered = set(self.offered(typed))
                self.assertEqual((wanted - offered, unwanted & offered), (set(), set()))

    def test_an_item_has_its_doc_and_replaces_what_was_typed(self):
        item = self.offered("define x = fre|\n")["free"]
        self.assertEqual(item["documentation"], "Where a stone may go.")
        self.assertEqual(
            lsp.edited(CHILD + "define x = fre\n", [item["textEdit"]]), CHILD + "define x = free\n"
        )


class Hover(Family):
    def hover(self, path, marked):
        return self.editor.at(path, marked, "hover")["contents"]["value"]

    def test_a_set_has_its_type_its_doc_and_a_board(self):
        text = self.hover(self.child, "and fr|ee")
        for part in ["a set of cells", "Where a stone may go.", "child.game:3", "b1 c1 a2 c2 a3 b3 c3"]:
            self.assertIn(part, text)
        self.assertIn("2[.].[.]", text.replace(" ", ""))

    def test_a_path_is_walked_from_the_middle(self):
        self.editor.write(self.parent, PARENT)
        self.assertIn("from b2: b1 a2 c2 b3", self.hover(self.parent, "orthogonal|[anywhere]"))

    def test_a_set_that_starts_empty_is_shown_later(self):
        self.assertIn("After 2 random moves", self.hover(self.child, "any(ene|my)"))

    def test_variables_and_definitions_with_parameters_have_the_types_of_their_uses(self):
        self.editor.write(self.parent, PARENT)
        for marked in ["on a|t", "define bes|ide", "= cel|ls"]:
            self.assertIn("Type: a set of cells", self.hover(self.parent, marked))
        self.assertIn("choose NAME in", self.hover(self.parent, "cho|ose"))
        self.assertIn("Built in", self.hover(self.parent, "squ|ares"))

    def test_half_written_text_keeps_the_last_good_board(self):
        self.editor.write(self.child, CHILD + "define x = (")
        self.assertIn("b1 c1", self.hover(self.child, "and fr|ee"))

    def test_an_authors_words_stay_text(self):
        self.editor.write(self.child, CHILD.replace("replace", "// <img src=x> ![a](b)\nreplace"))
        self.assertIn(r"\<img src=x\> !\[a\](b)", self.hover(self.child, "and fr|ee"))

    def test_the_live_board_follows_unsaved_text(self):
        def board():
            start = {"line": 0, "character": 0}
            return self.editor.ask("gamec/board", textDocument={"uri": self.child.as_uri()}, position=start)[
                "svg"
            ]

        self.assertNotIn(">d<", board())
        self.editor.write(self.child, CHILD + "replace board squares(4, 3)\n")
        self.assertIn(">d<", board())


class Navigation(Family):
    def test_a_definition_is_found_through_extends_and_in_the_library(self):
        prelude = (gamec.ROOT / "stdlib" / "prelude.game").read_text(encoding="utf-8")
        for marked, place in [
            ("and fr|ee", ("child.game", 3)),
            ("inher|ited", ("parent.game", 8)),
            ("define fr|ee", ("parent.game", 8)),
            ("none(a|t", ("parent.game", 12)),
            ("drop lon|ely", ("parent.game", 14)),
            ('"par|ent"', ("parent.game", 1)),
            ("ene|my", ("prelude.game", prelude[: prelude.index("define enemy")].count("\n") + 1)),
        ]:
            self.assertEqual(lines(self.editor.at(self.child, marked, "definition")), [place], marked)

    def test_references_reach_files_that_are_not_open(self):
        found = self.editor.at(self.child, "and fr|ee", "references", context={"includeDeclaration": False})
        self.assertEqual(lines(found), [("child.game", 2), ("child.game", 4), ("parent.game", 12)])

    def test_references_to_a_name_of_the_library_are_found_in_its_games(self):
        found = self.editor.at(self.child, "ene|my", "references", context={"includeDeclaration": True})
        self.assertLessEqual({"child.game", "prelude.game", "go.game"}, {name for name, _ in lines(found)})

    def test_the_outline_has_what_parses(self):
        self.editor.write(self.parent, PARENT.replace("squares(3, 3)", "squares(3,"))
        found = {one["name"]: one for one in self.editor.about(self.parent, "documentSymbol")}
        self.assertEqual(
            list(found), ["players", "stone", "free", "beside", "place", "stuck", "eight cells are free"]
        )
        self.assertEqual([part["name"] for part in found["place"]["children"]], ["lonely"])

    def test_formatting_is_that_of_fmt(self):
        untidy = PARENT.replace("  put stone", "\tput  stone").replace("(3, 3)", "（3，3）")
        self.editor.write(self.parent, untidy)
        self.assertEqual(lsp.edited(untidy, self.editor.about(self.parent, "formatting", options={})), PARENT)
        self.editor.write(self.parent, untidy + "define")
        self.assertEqual(self.editor.about(self.parent, "formatting", options={}), [])


class Tests(Family):
    def test_a_failure_in_unsaved_text_is_marked(self):
        text = PARENT + 'test "wrong" { expect perft(1) == 9 }\n'
        self.editor.write(self.parent, text)
        every, first, _ = (lens["command"] for lens in self.editor.about(self.parent, "codeLens"))
        report = self.editor.ask("workspace/executeCommand", **every)
        self.assertEqual((report["passed"], report["failed"]), (1, 1))
        (failure,) = self.editor.diagnostics[self.parent.as_uri()]
        self.assertIn("perft(1) == 9", lsp.excerpt(text, failure["range"]))
        report = self.editor.ask("workspace/executeCommand", **first)
        self.assertEqual((report["passed"], report["failed"]), (1, 0))

    def test_an_endless_one_does_not_hold_the_server_up(self):
        self.editor.write(self.child, 'game "long" extends "chess"\ntest "long" { expect perft(12) > 0 }\n')
        command = {"command": "gamec.runTests", "arguments": [self.child.as_uri()]}
        self.editor.send({"id": "long", "method": "workspace/executeCommand", "params": command})
        self.assertEqual(len(self.editor.about(self.child, "documentSymbol")), 1)
        self.editor.tell("$/cancelRequest", id="long")
        self.assertEqual(self.editor.hear()["error"]["code"], -32800)


class Chinese(Family):
    locale = "zh_CN.UTF-8"

    def test_hovers_and_diagnostics(self):
        text = self.editor.at(self.child, "and fr|ee", "hover")["contents"]["value"]
        self.assertIn("空地：可以落子的格。", text)
        (found,) = self.editor.write(self.child, CHILD.replace("enemy", "enemey"))
        self.assertEqual(found["code"], "unknown-name")
        self.assertRegex(found["message"], "^`enemey` [^A-Za-z]+`enemy`[^A-Za-z]+$")

    def test_an_editor_may_ask_for_it(self):
        for asked, wanted in [("zh-cn", "定义"), ("xx", "is not defined")]:
            with lsp.Editor(locale=asked) as editor:
                self.assertIn(wanted, editor.write(self.child, CHILD.replace("enemy", "xyz"))[0]["message"])
