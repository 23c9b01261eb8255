"""Runs the linters over the project, or over the files named. Use it through `./dev lint`."""

import argparse
import json
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
TYPED_WEB = (ROOT / "runtime" / "page" / "web", ROOT / "editors" / "vscode")
SHELL_SCRIPTS = ("dev", ".ci/run")
INCLUDED = re.compile(r'#include "(.*)"')


@dataclass
class Unit:
    """What the compiler is given at once: as a rule, a file that includes all the sources of a folder."""

    path: Path
    flags: list[str]
    sources: list[Path]


def project_files() -> list[Path]:
    command = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    names = subprocess.check_output(command, cwd=ROOT, text=True).split("\0")
    return [ROOT / name for name in names if (ROOT / name).is_file()]


def units_of(files: list[Path]) -> list[Unit]:
    """A header is checked through the sources beside it."""
    header_folders = {path.parent for path in files if path.suffix == ".h"}
    units = []
    for entry in json.loads((ROOT / "build" / "compile_commands.json").read_text(encoding="utf-8")):
        path = Path(entry["file"])
        names = INCLUDED.findall(path.read_text(encoding="utf-8")) if path.parent.name == "Unity" else [path]
        sources = [Path(name).resolve() for name in names]
        if any(source in files or source.parent in header_folders for source in sources):
            words = shlex.split(entry["command"])
            flags = [word for word in words[1 : words.index("-o")] if word != "-Werror"]
            units.append(Unit(path, flags, sources))
    return sorted(units, key=lambda unit: -len(unit.sources))


def tidy(program: str, unit: Unit) -> bool:
    command = [program, "--quiet", f"--config-file={ROOT / '.clang-tidy'}", str(unit.path), "--", *unit.flags]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        print(done.stdout or done.stderr, flush=True)
    return done.returncode == 0


def run_on(command: list[str], files: list[Path]) -> bool:
    return not files or subprocess.run([*command, *files], cwd=ROOT, check=False).returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clang-tidy", required=True)
    parser.add_argument("--jobs", type=int, required=True)
    parser.add_argument(
        "--python", default=sys.executable, help="one that has the packages which are imported"
    )
    parser.add_argument("files", nargs="*", type=Path)
    arguments = parser.parse_args()
    files = [path.resolve() for path in arguments.files] or project_files()
    for path in files:
        if not path.is_file():
            parser.error(f"{path} is not a file")

    python = [path for path in files if path.suffix in (".py", ".pyi")]
    typed = [
        path for path in python if path.parent.name == "benchmarks" or ROOT / "tests" not in path.parents
    ]
    shell = [
        path for path in files if path.suffix == ".sh" or path in (ROOT / name for name in SHELL_SCRIPTS)
    ]
    web = [path for path in files if path.suffix in (".ts", ".css")]
    typed_web = [folder for folder in TYPED_WEB if any(path.parent == folder for path in web)]
    results = [
        run_on(["ruff", "check", "--quiet"], python),
        run_on(["mypy", "--no-error-summary", "--python-executable", arguments.python], typed),
        run_on(["shellcheck", "--external-sources"], shell),
        run_on(["biome", "lint", "--error-on-warnings", "--config-path", "tools"], web),
        *(run_on(["tsc", "--project"], [folder]) for folder in typed_web),
    ]
    units = units_of(files)
    with ThreadPoolExecutor(arguments.jobs) as pool:
        results += pool.map(lambda unit: tidy(arguments.clang_tidy, unit), units)
    sources = sum(len(unit.sources) for unit in units)
    verdict = "clean" if all(results) else "NOT clean"
    print(
        f"lint: {sources} C++, {len(python)} Python, {len(web)} web and {len(shell)} shell files are {verdict}"
    )
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
