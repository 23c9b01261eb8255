"""The rule files that the tests of the language server share."""

from tests.support import gamec, lsp

PARENT = """game "parent"
players black, white
board squares(3, 3)
piece stone

// Where a stone may go.
// [zh] 可以落子的格。
define free = empty except b2
define beside(cells) = cells -> orthogonal[anywhere]

move place {
  choose at in free
  put stone on at
  rule lonely: require none(mine and beside(at))
}

end stuck: lose when blocked

test "eight cells are free" { expect perft(1) == 8 }
"""

CHILD = """game "child" extends "parent"
note names [zh] free "空地"
replace define free = inherited except a1
rule near after place: require none(at and free) or any(enemy)
drop lonely
"""


class Family(gamec.TestCase):
    """A game and its variant on the disk, and an editor that has the variant open."""

    locale = "C.UTF-8"

    def setUp(self):
        super().setUp()
        self.folder /= "棋 100%"
        self.folder.mkdir()
        self.parent = self.write("parent.game", PARENT)
        self.child = self.write("child.game", CHILD)
        self.editor = self.enterContext(lsp.Editor(self.folder, self.locale))
        self.assertEqual(self.editor.write(self.child, CHILD), [])
