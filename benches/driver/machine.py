"""The hardware and the versions that the figures belong to."""

import json
import os
import platform
import re
import shutil
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

from .model import Command, Settings
from .servers import PEERS, ROOT


def choose_cpus() -> tuple[int, int]:
    """One for the server and one for the load, on different physical cores if there are two."""
    if sys.platform != "linux" or not shutil.which("taskset"):
        sys.exit("The benchmark needs Linux, for epoll and /proc, and taskset.")
    *others, server = sorted(os.sched_getaffinity(0))
    if not others:
        sys.exit("The benchmark needs two CPUs: one for the server and one for the load.")
    apart = [cpu for cpu in others if siblings(cpu) != siblings(server)]
    return server, (apart or others)[-1]


def raise_file_limit() -> None:
    """The servers inherit it, since not every peer raises its own."""
    # Windows has no such module, and must get as far as being told that Linux is needed.
    import resource

    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))


def siblings(cpu: int) -> str:
    path = Path(f"/sys/devices/system/cpu/cpu{cpu}/topology/thread_siblings_list")
    return path.read_text() if path.exists() else str(cpu)


def output(*command: str) -> str:
    try:
        done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True)
    except (OSError, subprocess.CalledProcessError):
        return "unknown"
    return done.stdout.strip()


def versions(servers: dict[str, Command]) -> list[str]:
    found = [f"checkout {output('git', 'describe', '--always', '--dirty')}", output("rustc", "-V")]
    if "bun" in servers:
        found.append(f"Bun {output(servers['bun'][0], '--version')}")
    if "node" in servers:
        ws = json.loads((PEERS / "package.json").read_text())["dependencies"]["ws"]
        found.append(f"Node {output('node', '--version')} with ws {ws}")
    if "aiohttp" in servers:
        found.append(f"Python {platform.python_version()} with aiohttp {version('aiohttp')}")
    return found


def describe(settings: Settings, servers: dict[str, Command], runs: int) -> str:
    model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
    place = "unpinned" if settings.server_cpu is None else f"on CPU {settings.server_cpu}"
    shared = settings.server_cpu is not None and siblings(settings.server_cpu) == siblings(
        settings.load_cpu
    )
    caveat = ", two threads of one core" if shared else ""
    return (
        f"- Hardware: {model[1] if model else platform.machine()}, {os.cpu_count()} CPUs,"
        f" {memory:.0f} GiB, Linux {platform.release()}\n"
        f"- Versions: {'; '.join(versions(servers))}\n"
        f"- Method: medians of {runs} interleaved runs of {settings.seconds:g} s on loopback;"
        f" server {place}, load on CPU {settings.load_cpu}{caveat}"
    )
