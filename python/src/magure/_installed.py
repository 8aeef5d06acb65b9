"""The program that pip installed with this package, and the files that a wheel carries for it."""

import os
import signal
import sys
from collections.abc import Mapping
from pathlib import Path

PACKAGE = Path(__file__).parent
PROGRAM = PACKAGE / "bin" / "magure"

# Where Debian and Arch, Fedora, and SUSE keep the authorities that the system trusts.
SYSTEM_CERTIFICATES = (
    "/etc/ssl/certs/ca-certificates.crt",
    "/etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem",
    "/etc/ssl/ca-bundle.pem",
)


def with_carried_files(environment: Mapping[str, str]) -> dict[str, str]:
    """Points the program at a wheel's PNG converter and, if the system has none, certificates."""
    carried = PACKAGE / "carried"
    if not carried.is_dir():
        return dict(environment)
    certificates = next(filter(os.path.isfile, SYSTEM_CERTIFICATES), carried / "certificates.pem")
    return {
        **environment,
        "PATH": os.pathsep.join([str(carried / "bin"), *os.get_exec_path(environment)]),
        "SSL_CERT_FILE": environment.get("SSL_CERT_FILE") or str(certificates),
    }


def main() -> None:
    """The `magure` command, which becomes the program."""
    for ignored_by_python in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(ignored_by_python, signal.SIG_DFL)
    os.execve(PROGRAM, ["magure", *sys.argv[1:]], with_carried_files(os.environ))
