"""The wheel of scripts/wheel, once it is installed."""

import importlib.metadata
import json
import os
import re
import ssl
import subprocess
import sysconfig
from pathlib import Path

import magure
import pytest
from magure import _installed

CARRIED = _installed.PACKAGE / "carried"
RUNTIMES = {"libc", "libm", "libdl", "libpthread", "librt", "libresolv", "libgcc_s", "libstdc++"}
pytestmark = pytest.mark.skipif(not CARRIED.is_dir(), reason="the wheel is not what is installed")


def command(*arguments, **environment):
    program = Path(sysconfig.get_path("scripts"), "magure")
    environment = {"PATH": "/absent", "HOME": os.getcwd(), **environment}
    return subprocess.run([program, *arguments], env=environment, capture_output=True, text=True)


def test_only_the_runtimes_come_from_the_system() -> None:
    programs = [_installed.PROGRAM, CARRIED / "libexec/rsvg-convert"]
    loaded = re.findall(r"(\S+) => (\S+)", subprocess.check_output(["ldd", *programs], text=True))
    outside = {name for name, path in loaded if not Path(path).resolve().is_relative_to(CARRIED)}

    assert "libc.so.6" in outside
    assert {name.split(".")[0] for name in outside} <= RUNTIMES


def test_the_package_and_the_command_need_nothing_on_path(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.delenv("MAGURE", raising=False)
    monkeypatch.setenv("PATH", "/absent")
    players = {"私": lambda question: question["options"][0], "greedy": "greedy"}
    magure.run({"game": "othello", "games": 2, "players": players}, "run.db")

    assert json.loads(command("report", "run.db", "--format=json").stdout)["games"] == 2
    assert command("report", "absent.db").returncode == 2
    assert command("picture", "run.db", "--game=1", "--out=end.png").stderr == ""
    assert Path("end.png").read_bytes().startswith(b"\x89PNG")


def test_certificates_are_the_users_or_the_systems_or_the_wheels(
    monkeypatch: pytest.MonkeyPatch,
) -> None:
    def chosen(**environment):
        return _installed.with_carried_files(environment)["SSL_CERT_FILE"]

    Path("system.pem").touch()
    monkeypatch.setattr(_installed, "SYSTEM_CERTIFICATES", ["absent.pem", "system.pem"])
    assert chosen(SSL_CERT_FILE="mine.pem") == "mine.pem"
    assert chosen() == "system.pem"
    Path("system.pem").unlink()
    assert ssl.create_default_context(cafile=chosen()).cert_store_stats()["x509_ca"] > 100


def test_it_gives_the_licence_of_what_it_carries() -> None:
    wheel = importlib.metadata.distribution("magure")

    assert wheel.metadata["License-Expression"].startswith("GPL-3.0-or-later")
    assert "r-mathlib: r-base " in wheel.read_text("licenses/SOURCES")
    assert "Open Font License" in wheel.read_text("licenses/debian/fonts-noto-cjk")
