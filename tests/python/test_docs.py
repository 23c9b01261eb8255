"""Runs the `pycon` blocks of each page in order, as one session in an empty folder."""

import contextlib
import doctest

from tests.docs import test_examples
from tests.support import gamec as program


class Examples(program.TestCase):
    def test_every_example_does_what_its_page_says(self):
        runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
        for path in test_examples.PAGES:
            blocks = test_examples.BLOCK.finditer(path.read_text(encoding="utf-8"))
            session = "\n".join(block["text"] for block in blocks if block["info"] == "pycon")
            with contextlib.chdir(self.folder):
                runner.run(doctest.DocTestParser().get_doctest(session, {}, path.name, None, 0))
        self.assertEqual(runner.failures, 0)
        self.assertGreater(runner.tries, 20)
