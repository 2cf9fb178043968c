"""Runs clang-tidy on all sources of a configured build, or on those under the given directories.

It uses the compiler's translation units, most of which are per-directory unity builds.
"""
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# Passed as --gcc-install-dir; by default Clang would use the system's older libstdc++.
LIBGCC = Path(subprocess.check_output(["c++", "-print-libgcc-file-name"], text=True).strip()).resolve()

# libstdc++ uses its own deprecated declarations. The static analyzer's deep mode is too slow.
CLANG_FLAGS = ["-Wno-deprecated-declarations", "-Xclang", "-analyzer-config", "-Xclang", "mode=shallow,max-nodes=20000"]


def extract_clang_flags(command: str) -> tuple[str, ...]:
    """Returns the flags of `command` without the input, output and GCC precompiled header options."""
    return tuple(shlex.split(re.sub(r" (-o|-c|-include) (\"[^\"]*\"|\S+)| -Winvalid-pch", "", command))[1:])


def find_unit_sources(unit: Path, build_directory: Path, directories: list[Path]) -> list[Path]:
    """Returns the sources under `directories` that the translation unit `unit` compiles."""
    paths = re.findall(r'#include "(.*)"', unit.read_text()) if unit.parent.name == "Unity" else [str(unit)]
    return [source for source in map(Path, paths)
            if not source.is_relative_to(build_directory) and any(map(source.is_relative_to, directories))]


def find_translation_units(build_directory: Path,
                           directories: list[Path]) -> list[tuple[tuple[str, ...], list[Path]]]:
    units = []
    for entry in json.loads((build_directory / "compile_commands.json").read_text()):
        sources = find_unit_sources(Path(entry["file"]), build_directory, directories)
        if sources:
            units.append((extract_clang_flags(entry["command"]), sources))
    return units


def run_clang_tidy(unit: Path, flags: tuple[str, ...], sources: list[Path]) -> bool:
    unit.write_text("".join(f'#include "{source}" // NOLINT(bugprone-suspicious-include)\n' for source in sources))
    result = subprocess.run(
        ["clang-tidy-22", "--quiet", f"--config-file={ROOT / '.clang-tidy'}",
         f"--header-filter=^{re.escape(str(ROOT))}/(app|core|ui|tests|docs)/", str(unit), "--", *flags,
         *CLANG_FLAGS, f"--gcc-install-dir={LIBGCC.parent}"],
        capture_output=True, text=True, check=False)
    print(f"clang-tidy {sources[0].parent.relative_to(ROOT)}: {len(sources)} sources", flush=True)
    if result.returncode:
        print(result.stdout, result.stderr, flush=True)
    return result.returncode == 0


def main() -> int:
    build_directory = Path(sys.argv[1]).resolve()
    units = find_translation_units(build_directory, [ROOT / name for name in sys.argv[2:]] or [ROOT])
    units.sort(key=lambda unit: -len(unit[1]))
    (build_directory / "tidy").mkdir(exist_ok=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        # The static analyzer checks #included sources only if the main file's name contains "UnifiedSource".
        futures = [pool.submit(run_clang_tidy, build_directory / "tidy" / f"UnifiedSource{index}.cpp", *unit)
                   for index, unit in enumerate(units)]
    return 0 if futures and all(future.result() for future in futures) else 1


if __name__ == "__main__":
    sys.exit(main())
