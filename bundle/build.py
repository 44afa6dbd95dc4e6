"""`python run.py bundle FILE.zip`: builds the Windows download, which has Python and all packages inside."""

import argparse
import json
import shutil
import subprocess
import sys
import zipfile
from dataclasses import dataclass
from importlib.metadata import distributions
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parent.parent
PYTHON = "3.12"
# The conda-forge packages that are not carried. Windows 10 has the C runtime itself.
LEFT_OUT = {"ca-certificates", "packaging", "pip", "setuptools", "tk", "tzdata", "ucrt", "vc", "vcomp14", "wheel"}
# Windows unpacks slowly, file by file, so what Keezen never opens stays out.
UNUSED = (
    "DLLs/_test*",
    "DLLs/_tkinter.pyd",
    *(f"Lib/{name}" for name in ("ensurepip", "idlelib", "lib2to3", "test", "tkinter", "turtledemo", "venv")),
    "Lib/site-packages/bin",
    "Lib/site-packages/*.dist-info/direct_url.json",
    "Lib/site-packages/django/contrib/admin*/locale",
    "Lib/site-packages/django/contrib/admin*/static",
    "Lib/site-packages/django/contrib/gis",
    "Lib/site-packages/numpy/**/tests",
    "**/__pycache__",
    "**/*.po",
    "**/*.pyi",
)
LANGUAGES = ("en", "nl")
LICENCE_NAMES = ("LICEN", "COPYING", "NOTICE")


@dataclass(frozen=True)
class Part:
    """Something that the download carries, with the files of its licence."""

    name: str
    licence: str
    texts: dict[str, Path]


def main() -> int:
    parser = argparse.ArgumentParser(prog="python run.py bundle", description="Builds the Windows download.")
    parser.add_argument("file", type=Path, metavar="FILE.zip")
    target = parser.parse_args().file
    if target.suffix.lower() != ".zip":
        parser.error(f"the name must end in .zip, and {target} does not")
    if not shutil.which("micromamba"):
        parser.error("this needs micromamba on the path, which fetches the Python for Windows")
    try:
        # Beside the target, so that a failure leaves an earlier download whole.
        with TemporaryDirectory(dir=target.parent) as beside, TemporaryDirectory() as scratch:
            pack(assemble(Path(scratch)), Path(beside, "new.zip")).replace(target)
    except (OSError, subprocess.CalledProcessError) as error:
        print(f"{target} was not made: {error}", file=sys.stderr)
        return 1
    print(f"{target}: {target.stat().st_size / 1e6:.0f} MB")
    return 0


def assemble(scratch: Path) -> Path:
    """Gives a folder with all that goes in the download."""
    download = scratch / "download"
    program = download / "programma"
    shutil.copytree(ROOT / "bundle" / "files", download)
    shutil.copy(ROOT / "Wachtwoord vergeten.bat", download)
    parts = add_python(program, scratch / "conda") + add_packages(program / "Lib" / "site-packages")
    add_licences(download / "licenties", parts)
    remove_unused(program)
    return download


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True, stdin=subprocess.DEVNULL, stdout=sys.stderr)


def add_python(program: Path, prefix: Path) -> list[Part]:
    source = ["--override-channels", "--channel", "conda-forge", "--platform", "win-64"]
    run("micromamba", "create", "--quiet", "--yes", "--prefix", prefix, *source, f"python={PYTHON}")
    parts = []
    for record in sorted(prefix.glob("conda-meta/*.json")):
        package = json.loads(record.read_text(encoding="utf-8"))
        if package["name"] in LEFT_OUT:
            continue
        for file in map(PurePosixPath, package["files"]):
            if place := place_of(file):
                (program / place).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(prefix / file, program / place)
        texts = {path.name: path for path in Path(package["extracted_package_dir"]).glob("info/licenses/*")}
        parts.append(Part(f"{package['name']} {package['version']}", package["license"], texts))
    # With this file, Python ignores the environment and every other Python on the computer.
    (program / f"python{PYTHON.replace('.', '')}._pth").write_text("Lib\nDLLs\nLib/site-packages\n", encoding="ascii")
    return parts


def place_of(file: PurePosixPath) -> str | None:
    """Where a file of a conda package goes. Windows finds a DLL beside python.exe without any change to the path."""
    if file.parts[0] in ("Lib", "DLLs") or str(file) == "python.exe":
        return str(file)
    return file.name if file.suffix == ".dll" and str(file.parent) in (".", "Library/bin") else None


def add_packages(folder: Path) -> list[Part]:
    # Unlike pip, uv chooses packages by the platform that is named, not by its own.
    install = [sys.executable, "-m", "uv", "pip", "install", "--quiet", "--link-mode=copy", f"--target={folder}"]
    install += [f"--python={sys.executable}", f"--python-version={PYTHON}", "--python-platform=x86_64-pc-windows-msvc"]
    run(*install, "--only-binary=:all:", "--requirements", ROOT / "requirements" / "base.txt")
    run(*install, "--no-deps", ROOT)
    parts = []
    for package in distributions(path=[str(folder)]):
        named = package.metadata.get_all("License-Expression") or [
            line.split(" :: ")[-1] for line in package.metadata.get_all("Classifier", []) if line.startswith("License")
        ]
        texts = {
            "-".join(file.parts[1:]).removeprefix("licenses-"): folder / file
            for file in package.files or []
            if file.name.upper().startswith(LICENCE_NAMES)
        }
        licence = ", ".join(named or package.metadata.get_all("License", [])).partition("\n")[0]
        parts.append(Part(f"{package.name} {package.version}", licence, texts))
    return parts


def add_licences(folder: Path, parts: list[Part]) -> None:
    """Writes one file for each part, with the name of its licence and every text that came with it."""
    folder.mkdir()
    for part in parts:
        with (folder / f"{part.name}.txt").open("wb") as file:
            file.write(f"{part.name}: {part.licence}\n".encode())
            for name, path in sorted(part.texts.items()):
                # Microsoft's comes as plain text too.
                if path.suffix.upper() not in (".DOCX", ".RTF"):
                    file.write(f"\n\n===== {name} =====\n\n".encode() + path.read_bytes())


def remove_unused(program: Path) -> None:
    catalogues = program.glob("**/locale/*/LC_MESSAGES")
    unused = [folder for folder in catalogues if folder.parent.name not in LANGUAGES]
    for path in unused + [path for pattern in UNUSED for path in program.glob(pattern)]:
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)


def pack(folder: Path, file: Path) -> Path:
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in sorted(folder.rglob("*")):
            if path.is_file():
                archive.write(path, path.relative_to(folder))
    return file


if __name__ == "__main__":
    sys.exit(main())
