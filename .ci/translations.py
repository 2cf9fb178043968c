"""Updates the Chinese .ts file from the sources. With --check, only validates that it is complete."""
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parent.parent
TRANSLATION_PATH = ROOT / "translations" / "raygrove_zh_CN.ts"
SOURCE_DIRECTORIES = ["app", "core", "ui"]


def run_lupdate(path: Path) -> None:
    """Runs lupdate on a copy of the sources without inline namespaces, which lupdate 6.4 cannot parse."""
    with tempfile.TemporaryDirectory() as copy_root:
        for directory in SOURCE_DIRECTORIES:
            shutil.copytree(ROOT / directory, Path(copy_root, directory))
        for source in [*Path(copy_root).rglob("*.cpp"), *Path(copy_root).rglob("*.h")]:
            source.write_bytes(re.sub(rb"::inline \w+", b"", source.read_bytes()))
        subprocess.run(["/usr/lib/qt6/bin/lupdate", "-silent", "-no-obsolete", "-locations", "none", "-I", ".",
                        *SOURCE_DIRECTORIES, "-ts", str(path)], cwd=copy_root, check=True)


def validate_translations(path: Path) -> list[str]:
    errors = []
    for context in ElementTree.parse(path).iter("context"):
        for message in context.iter("message"):
            source, translation = message.findtext("source", ""), message.findtext("translation", "")
            if context.findtext("name") != "raygrove::Text":
                errors.append(f"context is {context.findtext('name')}, expected raygrove::Text: {source}")
            elif not translation or message.find("translation[@type]") is not None:
                errors.append(f"missing or unfinished translation: {source}")
            elif set(re.findall(r"%\d", source)) != set(re.findall(r"%\d", translation)):
                errors.append(f"placeholder mismatch: source {source!r}, translation {translation!r}")
    return errors


def main() -> int:
    with tempfile.TemporaryDirectory() as temporary_directory:
        is_check = "--check" in sys.argv
        path = Path(shutil.copy(TRANSLATION_PATH, temporary_directory)) if is_check else TRANSLATION_PATH
        run_lupdate(path)
        errors = validate_translations(path)
    for error in errors:
        print(error)
    return 1 if errors else 0


if __name__ == "__main__":
    sys.exit(main())
