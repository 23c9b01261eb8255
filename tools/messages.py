"""Brings locale/*.po up to date with the sources. Use it through `./dev messages`."""

import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
KEYWORDS = ("", "tr", "tr_as:1c,2", "tr_n:1,2", "tr_later", "translatable")
LANGUAGES = {".cpp": "C++", ".h": "C++", ".ts": "JavaScript"}


def extract(template: Path) -> None:
    """Writes every message of the sources, in the order of their files."""
    template.write_text("", encoding="utf-8")
    for language in dict.fromkeys(LANGUAGES.values()):
        sources = [
            str(path.relative_to(ROOT))
            for folder in ("compiler", "runtime")
            for path in sorted((ROOT / folder).rglob("*"))
            if LANGUAGES.get(path.suffix) == language
        ]
        flags = ["--from-code=UTF-8", "--add-location=file", "--no-wrap", "--join-existing"]
        flags += [f"--keyword={keyword}" for keyword in KEYWORDS]
        flags += [f"--language={language}", f"--output={template}"]
        subprocess.run(["xgettext", *flags, *sources], cwd=ROOT, check=True)
    # xgettext takes `{}` and `%` for the formats of other libraries.
    lines = template.read_text(encoding="utf-8").splitlines(keepends=True)
    template.write_text("".join(line for line in lines if not line.startswith("#,")), encoding="utf-8")


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        template = Path(folder) / "gamec.pot"
        extract(template)
        template.write_text(
            "".join(
                line
                for line in template.read_text(encoding="utf-8").splitlines(keepends=True)
                if "POT-Creation-Date" not in line
            ),
            encoding="utf-8",
        )
        for catalogue in sorted((ROOT / "locale").glob("*.po")):
            merged = Path(folder) / catalogue.name
            subprocess.run(["msgmerge", "--quiet", "-o", merged, catalogue, template], check=True)
            subprocess.run(["msgattrib", "--no-obsolete", "--no-wrap", "-o", catalogue, merged], check=True)
            subprocess.run(["msgfmt", "--statistics", "--verbose", "-o", "/dev/null", catalogue], check=True)
    return 0


if __name__ == "__main__":
    sys.exit(main())
