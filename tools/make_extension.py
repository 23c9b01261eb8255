"""Packs the extension for Visual Studio Code, with gamec inside. Use it through `./dev extension`."""

import platform
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[1] / "editors" / "vscode"
TARGETS = {"x86_64": "linux-x64", "aarch64": "linux-arm64"}


def pack(build: Path, folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    package = folder.resolve() / "gamec.vsix"
    with tempfile.TemporaryDirectory() as scratch:
        stage = Path(scratch) / "extension"
        unwanted = shutil.ignore_patterns(
            "node_modules", "*.ts", "tsconfig.json", "package-lock.json", ".npmrc"
        )
        shutil.copytree(SOURCE, stage, ignore=unwanted)
        bundle = ["--bundle", "--minify", "--platform=node", "--external:vscode", "--log-level=warning"]
        subprocess.run(["esbuild", SOURCE / "extension.ts", *bundle, f"--outdir={stage}"], check=True)
        tree = Path(scratch) / "tree"
        install = ["cmake", "--install", str(build), "--prefix", str(tree), "--strip"]
        subprocess.run(install, check=True, stdout=subprocess.DEVNULL)
        for part in ("bin", "lib/gamec", "share/gamec/stdlib", "share/gamec/examples"):
            shutil.copytree(tree / part, stage / "server" / part)
        flags = ["--no-dependencies", "--allow-missing-repository", "--skip-license"]
        flags += ["--target", TARGETS[platform.machine()], "--out", str(package)]
        vsce = SOURCE / "node_modules" / ".bin" / "vsce"
        subprocess.run([vsce, "package", *flags], cwd=stage, check=True, stdout=subprocess.DEVNULL)
    return package


if __name__ == "__main__":
    print(pack(Path(sys.argv[1]), Path(sys.argv[2])))
