"""Runs the linters over the project, or over the files named. Use it through `./dev lint`.

clang-tidy spends most of its time in headers, so the sources of a folder are checked as one unit.
"""

import argparse
import json
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SHELL_SCRIPTS = ("dev", ".ci/run")


@dataclass
class Unit:
    """Sources that are compiled with the same flags."""

    flags: list[str]
    sources: list[Path]


def project_files() -> list[Path]:
    command = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    names = subprocess.check_output(command, cwd=ROOT, text=True).split("\0")
    return [ROOT / name for name in names if (ROOT / name).is_file()]


def units_of(files: list[Path]) -> list[Unit]:
    """A header is checked through the sources beside it."""
    header_folders = {path.parent for path in files if path.suffix == ".h"}
    groups: dict[tuple[Path, tuple[str, ...]], list[Path]] = defaultdict(list)
    for entry in json.loads((ROOT / "build" / "compile_commands.json").read_text(encoding="utf-8")):
        source = Path(entry["file"]).resolve()
        if source in files or source.parent in header_folders:
            words = shlex.split(entry["command"])
            flags = tuple(word for word in words[1 : words.index("-o")] if word != "-Werror")
            groups[source.parent, flags].append(source)
    units = [Unit(list(flags), sources) for (_, flags), sources in groups.items()]
    return sorted(units, key=lambda unit: -len(unit.sources))


def tidy(program: str, unit: Unit) -> bool:
    with tempfile.NamedTemporaryFile("w", suffix=".cpp", encoding="utf-8") as joined:
        joined.writelines(f'#include "{source}"\n' for source in unit.sources)
        joined.flush()
        command = [program, "--quiet", f"--config-file={ROOT / '.clang-tidy'}", joined.name, "--"]
        # Parsing alone is quick, and shows whether the private names of two sources clash.
        parse_only = [*command[:-2], "--checks=-*,misc-unused-alias-decls", *command[-2:], *unit.flags]
        half = len(unit.sources) // 2
        if half > 0 and subprocess.run(parse_only, capture_output=True, check=False).returncode != 0:
            halves = unit.sources[:half], unit.sources[half:]
            results = [tidy(program, Unit(unit.flags, sources)) for sources in halves]
            return all(results)
        done = subprocess.run([*command, *unit.flags], capture_output=True, text=True, check=False)
    if done.returncode != 0:
        print(done.stdout or done.stderr, flush=True)
    return done.returncode == 0


def run_on(command: list[str], files: list[Path]) -> bool:
    return not files or subprocess.run([*command, *files], cwd=ROOT, check=False).returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clang-tidy", required=True)
    parser.add_argument("--jobs", type=int, required=True)
    parser.add_argument("files", nargs="*", type=Path)
    arguments = parser.parse_args()
    files = [path.resolve() for path in arguments.files] or project_files()
    for path in files:
        if not path.is_file():
            parser.error(f"{path} is not a file")

    python = [path for path in files if path.suffix == ".py"]
    typed = [
        path for path in python if path.parent.name == "benchmarks" or ROOT / "tests" not in path.parents
    ]
    shell = [
        path for path in files if path.suffix == ".sh" or path in (ROOT / name for name in SHELL_SCRIPTS)
    ]
    results = [
        run_on(["ruff", "check", "--quiet"], python),
        run_on(["mypy", "--no-error-summary"], typed),
        run_on(["shellcheck", "--external-sources"], shell),
    ]
    units = units_of(files)
    with ThreadPoolExecutor(arguments.jobs) as pool:
        results += pool.map(lambda unit: tidy(arguments.clang_tidy, unit), units)
    sources = sum(len(unit.sources) for unit in units)
    verdict = "clean" if all(results) else "NOT clean"
    print(f"lint: {sources} C++, {len(python)} Python and {len(shell)} shell files are {verdict}")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
