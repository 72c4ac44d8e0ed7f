"""Finding the folders that hold a contract, and those of them that have changed."""

import os
import subprocess
from pathlib import Path

from fig.contracts.contract import FILE_NAME
from fig.contracts.snapshot import left_out
from fig.core.errors import ConfigError


def contract_folders(root: Path, out: Path) -> list[Path]:
    found = []
    for parent, folders, files in os.walk(root):
        folders[:] = [each for each in folders if not left_out(each) and Path(parent, each) != out]
        if FILE_NAME in files:
            found.append(Path(parent))
    return sorted(found)


def changed_folders(root: Path, ref: str, out: Path) -> set[Path]:
    """Every folder with a file that differs from where the branch left `ref`, committed or not."""
    top = Path(_git(root, "rev-parse", "--show-toplevel").removesuffix("\n"))
    base = _git(top, "merge-base", "--end-of-options", ref, "HEAD").strip()
    # Without --no-renames, a file that moved away would not count for the folder that lost it.
    names = _git(top, "diff", "--name-only", "--no-renames", "-z", base, "--")
    names += _git(top, "ls-files", "--others", "--exclude-standard", "-z")
    paths = [
        top / name
        for name in names.split("\0")
        if name and not any(map(left_out, Path(name).parts))
    ]
    return {folder for path in paths if out not in path.parents for folder in path.parents}


def _git(folder: Path, *args: str) -> str:
    try:
        done = subprocess.run(["git", *args], cwd=folder, capture_output=True)
    except FileNotFoundError:
        raise ConfigError("Finding what has changed needs git.") from None
    if done.returncode:
        cause = " ".join(os.fsdecode(done.stderr).split()) or "no common commit; fetch more history"
        raise ConfigError(f"git cannot tell what has changed: {cause}")
    return os.fsdecode(done.stdout)
