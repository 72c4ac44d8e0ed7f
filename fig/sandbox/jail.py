"""A process under bubblewrap, and the caps that it is held to."""

import os
import select
import shutil
import subprocess
import time
from collections.abc import Mapping, Sequence
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from threading import Event, Thread
from typing import IO, NamedTuple, NoReturn, cast

import psutil

from fig.core.errors import FigError
from fig.sandbox import mounts

MB = 2**20
CPU_SECONDS = 3600
_WATCH_EVERY = 0.2
_INSTALL = (
    "Install bubblewrap 0.8 or later on Linux: `apt install bubblewrap`, or "
    "`conda install -c conda-forge bubblewrap`."
)
_ISOLATION = (
    *("--unshare-all", "--unshare-user", "--disable-userns", "--cap-drop", "ALL"),
    *("--die-with-parent", "--new-session", "--proc", "/proc", "--dev", "/dev"),
)


class SandboxError(FigError):
    """Sandboxed code crashed, or was stopped."""


class NoSandbox(FigError):
    """This machine cannot make a sandbox, so nothing was run."""


@dataclass(frozen=True)
class Limits:
    """The caps on code that runs in the sandbox.

    Args:
        seconds: The longest wait for one answer.
        memory: The most memory, in bytes.
        output: The most output with one answer, in bytes.
        disk: The most that scratch files may hold, in bytes.
        processes: The most processes and threads.

    Example:
        >>> patient = fig.sandbox.Limits(seconds=30)  # for `load` or `run`
    """

    seconds: float = 10
    memory: int = 1024 * MB
    output: int = 1 * MB
    disk: int = 64 * MB
    processes: int = 64


class Ran(NamedTuple):
    """A finished command. `code` is None if it was stopped, and `output` then says why."""

    code: int | None
    output: str


def require_sandbox() -> str:
    """The path of a bubblewrap that works here."""
    bwrap = shutil.which("bwrap")
    if bwrap is None:
        raise NoSandbox(f"fig runs model-written code only in a sandbox. {_INSTALL}")
    if fault := _fault(bwrap):
        raise NoSandbox(f"The sandbox does not start ({fault}). Allow user namespaces. {_INSTALL}")
    return bwrap


@cache
def _fault(bwrap: str) -> str:
    command = [bwrap, *_ISOLATION, *mounts.read_only(), "prlimit", "--version"]
    tried = subprocess.run(command, env=mounts.ENVIRONMENT, capture_output=True, text=True)
    return f"{' '.join(tried.stderr.split())[:200]}" if tried.returncode else ""


class Jail:
    """A running sandbox. `folders` maps places inside it to the folders shown there."""

    def __init__(
        self,
        command: Sequence[str],
        limits: Limits,
        folders: Mapping[str, Path] = {},
        *,
        writable: bool = False,
        environment: Mapping[str, str] = {},
    ) -> None:
        self.limits, self.started = limits, time.monotonic()
        self._folders = list(folders.values()) if writable else []
        self._closed, self._breach = Event(), ""
        self._unread = bytearray()
        arguments = [require_sandbox(), *_ISOLATION, "--size", str(limits.disk), "--tmpfs", "/tmp"]
        arguments += mounts.read_only()
        for place, folder in folders.items():
            arguments += ["--bind" if writable else "--ro-bind", str(folder), place]
        for place in ("/proc", "/dev", "/"):
            arguments += ["--remount-ro", place]
        for name, value in environment.items():
            arguments += ["--setenv", name, value]
        arguments += ["--chdir", next(iter(folders), "/tmp"), "prlimit", "--core=0"]
        arguments += [f"--data={limits.memory}", f"--fsize={limits.disk}", f"--cpu={CPU_SECONDS}"]
        # The kernel's count is a backstop for the watch, which can say what went wrong.
        arguments += [f"--nproc={4 * limits.processes}", "--nofile=256", "--", *command]
        spawned: Future[subprocess.Popen[bytes]] = Future()
        Thread(target=self._watch, args=(arguments, spawned), daemon=True).start()
        self._process = spawned.result()
        pipes = (self._process.stdin, self._process.stdout, self._process.stderr)
        self._pipes = cast(tuple[IO[bytes], ...], pipes)
        os.set_blocking(self._pipes[0].fileno(), False)

    @property
    def alive(self) -> bool:
        return not self._closed.is_set() and self._process.poll() is None

    def close(self) -> None:
        self._closed.set()
        self._process.kill()
        self._process.wait()
        for pipe in self._pipes:
            pipe.close()

    def exchange(self, message: bytes, seconds: float) -> bytes:
        """Send a message and return the next line. What goes to standard error is dropped."""
        self._pump(message, seconds, until_line=True)
        line, found, self._unread = self._unread.partition(b"\n")
        if not found:
            self._stop(self._breach or "ended its process")
        return bytes(line)

    def finish(self, message: bytes) -> Ran:
        """Send all the input, and wait for the end."""
        try:
            self._pump(message, self.limits.seconds, until_line=False)
            code = self._process.wait()  # bubblewrap itself holds the pipes open until it ends
            if breach := self._breach or self._disk_breach():
                self._stop(breach)
            return Ran(code, self._unread.decode(errors="replace"))
        except SandboxError as error:
            return Ran(None, str(error))
        finally:
            self.close()

    def _pump(self, message: bytes, seconds: float, *, until_line: bool) -> None:
        deadline, unsent, received = time.monotonic() + seconds, memoryview(message), 0
        stdin, stdout, stderr = (pipe.fileno() for pipe in self._pipes)
        waiting, open_pipes = select.poll(), {stdout, stderr}
        for pipe, event in (
            (stdin, select.POLLOUT),
            (stdout, select.POLLIN),
            (stderr, select.POLLIN),
        ):
            waiting.register(pipe, event)
        while open_pipes and not (until_line and not unsent and b"\n" in self._unread):
            if (left := deadline - time.monotonic()) <= 0:
                self._stop(f"ran for over {seconds:g} seconds")
            for pipe, _ in waiting.poll(1000 * left):
                if pipe == stdin:
                    unsent = _write(stdin, unsent)
                    if not unsent:
                        waiting.unregister(stdin)
                        if not until_line:
                            self._pipes[0].close()
                elif chunk := os.read(pipe, 65536):
                    received += len(chunk)
                    self._unread += chunk if pipe == stdout or not until_line else b""
                else:
                    waiting.unregister(pipe)
                    open_pipes.remove(pipe)
            if max(received, len(self._unread)) > self.limits.output:
                self._stop(f"wrote over {self.limits.output / MB:g} MB of output")

    def _stop(self, deed: str) -> NoReturn:
        self.close()
        raise SandboxError(stopped(deed))

    def _watch(self, arguments: list[str], spawned: "Future[subprocess.Popen[bytes]]") -> None:
        """Bubblewrap dies with the thread that started it, so that has to be this one."""
        pipe = subprocess.PIPE
        try:
            process = subprocess.Popen(
                arguments, 0, stdin=pipe, stdout=pipe, stderr=pipe, env=mounts.ENVIRONMENT
            )
        except (OSError, ValueError) as error:
            return spawned.set_exception(SandboxError(f"The command cannot start: {error}"))
        spawned.set_result(process)
        while not self._closed.wait(_WATCH_EVERY) and process.poll() is None:
            if breach := self._process_breach(process.pid) or self._disk_breach():
                self._breach = breach
                process.kill()
        return None

    def _process_breach(self, pid: int) -> str:
        """The kernel caps each process alone, and does not count root's processes at all."""
        threads = memory = 0
        with suppress(psutil.Error):
            for child in psutil.Process(pid).children(recursive=True):
                with suppress(psutil.Error):
                    threads += child.num_threads()
                    memory += child.memory_info().rss
                if threads > self.limits.processes:
                    return f"started over {self.limits.processes} processes and threads"
        return out_of_memory(self.limits) if memory > self.limits.memory else ""

    def _disk_breach(self) -> str:
        used = 0
        for folder in self._folders:
            for parent, folders, files in os.walk(folder):
                for name in folders + files:
                    with suppress(OSError):
                        used += max(Path(parent, name).lstat().st_size, 1024)
                if used > self.limits.disk:
                    return f"wrote over {self.limits.disk / MB:g} MB of files"
        return ""


def _write(pipe: int, unsent: memoryview) -> memoryview:
    try:
        return unsent[os.write(pipe, unsent) :]
    except BrokenPipeError:
        return unsent[:0]


def stopped(deed: str) -> str:
    return f"The sandbox stopped the code: it {deed}."


def out_of_memory(limits: Limits) -> str:
    return f"used over {limits.memory / MB:g} MB of memory"


def run(command: str, folder: Path, *, writable: bool = False, limits: Limits | None = None) -> Ran:
    """Run a shell command in the sandbox.

    Args:
        command: The command, for `sh -c`.
        folder: Its working folder.
        writable: Whether it may change that folder.
        limits: Caps in place of the defaults.

    Returns:
        Its exit `code` and `output`. If it was stopped, `code` is None and `output` says why.

    Example:
        >>> from pathlib import Path
        >>> fig.sandbox.run("printf hello", Path.cwd())
        Ran(code=0, output='hello')
    """
    folders = {mounts.WORKSPACE: folder}
    return Jail(["sh", "-c", command], limits or Limits(), folders, writable=writable).finish(b"")
