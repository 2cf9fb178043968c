"""Checks that each source of a unity build, or each under the given directories, compiles alone.

A unity build hides a missing #include, which would break the build with -DRAYGROVE_UNITY_BUILD=OFF.
"""
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tidy import ROOT, find_unit_sources


def check_syntax(command: str, source: Path) -> bool:
    arguments = shlex.split(re.sub(r" (-o|-c) (\"[^\"]*\"|\S+)", "", command))
    return subprocess.run([*arguments, "-fsyntax-only", str(source)], check=False).returncode == 0


def main() -> int:
    build_directory = Path(sys.argv[1]).resolve()
    directories = [ROOT / name for name in sys.argv[2:]] or [ROOT]
    entries = json.loads((build_directory / "compile_commands.json").read_text())
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        futures = [pool.submit(check_syntax, entry["command"], source) for entry in entries
                   for source in find_unit_sources(Path(entry["file"]), build_directory, directories)
                   if source != Path(entry["file"])]
    failure_count = sum(not future.result() for future in futures)
    print(f"{len(futures)} sources compiled alone, {failure_count} failed")
    return 0 if futures and failure_count == 0 else 1


if __name__ == "__main__":
    sys.exit(main())
