"""Packs the module of a build tree as a wheel, without compiling anything. Use it through `./dev wheel`."""

import argparse
import os
import subprocess
import tempfile
from pathlib import Path

from scikit_build_core.build import build_wheel

ROOT = Path(__file__).resolve().parents[1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=os.path.abspath)
    parser.add_argument("output", type=os.path.abspath, help="a folder, whose older wheels of gamec go")
    arguments = parser.parse_args()
    output = Path(arguments.output)
    output.mkdir(exist_ok=True)
    os.chdir(ROOT)
    with tempfile.TemporaryDirectory() as stage:
        install = [
            "cmake",
            "--install",
            arguments.build,
            "--component",
            "python",
            "--strip",
            "--prefix",
            stage,
        ]
        subprocess.run(install, check=True, stdout=subprocess.DEVNULL)
        settings = {"wheel.cmake": "false", "wheel.platlib": "true", "wheel.packages": f"{stage}/gamec"}
        made = output / build_wheel(str(output), {**settings})
    for older in set(output.glob("gamec-*.whl")) - {made}:
        older.unlink()
    print(made)


if __name__ == "__main__":
    main()
