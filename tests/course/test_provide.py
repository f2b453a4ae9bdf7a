"""`.tools/provide`, against an apt-get that acts as Debian's does in a folder of its own."""

import os
import subprocess
from pathlib import Path

PROVIDE = Path(__file__).parents[2] / ".tools" / "provide"
APT_GET = """
[ "$1" = install ] || exit 0
cd "$DPKG_ROOT"
usr/sbin/policy-rc.d demo start
[ $? = 101 ] || touch started
touch etc/systemd/system/multi-user.target.wants/demo.service
cp bin/id bin/demo-server
"""


def test_an_installed_server_is_neither_started_nor_enabled(tmp_path):
    wants = tmp_path / "etc/systemd/system/multi-user.target.wants"
    for folder in [wants, tmp_path / "usr/sbin", tmp_path / "bin"]:
        folder.mkdir(parents=True)
    (wants / "ssh.service").touch()
    for name, script in [("apt-get", APT_GET), ("id", "echo 0")]:
        (tmp_path / "bin" / name).write_text(f"#!/bin/sh\n{script}")
        (tmp_path / "bin" / name).chmod(0o755)
    variables = {"DPKG_ROOT": str(tmp_path), "PATH": f"{tmp_path}/bin:{os.environ['PATH']}"}
    subprocess.run([PROVIDE, "demo-server", "demo"], env=variables, check=True)

    assert (tmp_path / "bin/demo-server").exists()
    assert not (tmp_path / "started").exists()
    assert [unit.name for unit in wants.iterdir()] == ["ssh.service"]
    assert list((tmp_path / "usr/sbin").iterdir()) == []
