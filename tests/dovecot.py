"""A private Dovecot on loopback, serving one mailbox over IMAP with TLS."""

import asyncio
import grp
import os
import pwd
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import ExitStack, suppress
from itertools import count
from pathlib import Path

import pytest
import trustme

from connectors.email.account import Account, ServerAddress
from tests.ports import free_port

PROGRAM = shutil.which("dovecot") or shutil.which("dovecot", path="/usr/sbin")
ADDRESS = "support@acme.test"
PASSWORD = "pässword with spaces"

needs_dovecot = pytest.mark.skipif(PROGRAM is None, reason="Dovecot is not installed")

_UNTIL_ORPHANED = 'exec 3<&0; (read -r _ <&3; kill -s KILL 0) & exec "$@"'
"""Runs a program, and ends its group once standard input closes, as it does if this process is killed."""

_SETTINGS = """
base_dir = {root}/run
state_dir = {root}/state
log_path = {root}/log
listen = 127.0.0.1
hostname = mail.test
protocols = imap
default_internal_user = {user}
default_internal_group = {group}
default_login_user = {user}
first_valid_uid = 1
ssl = required
ssl_cert = <{root}/server.pem
ssl_key = <{root}/server.pem
auth_failure_delay = 0
mail_location = maildir:{root}/mail
mail_fsync = never
mailbox_idle_check_interval = 1s
passdb {{
  driver = passwd-file
  args = {root}/passwords
}}
userdb {{
  driver = static
  args = uid={user} gid={group} home={root}
}}
namespace inbox {{
  inbox = yes
  mailbox "Gesendete Objekte" {{
    special_use = \\Sent
    auto = create
  }}
  mailbox "Entwürfe" {{
    special_use = \\Drafts
    auto = create
  }}
}}
service anvil {{
  chroot =
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = 0
  }}
  inet_listener imaps {{
    port = {port}
  }}
}}
"""


class Dovecot:
    async def __aenter__(self):
        # Dovecot refuses to serve mail as root, and its sockets need a short path.
        self._owner = pwd.getpwnam("nobody") if os.getuid() == 0 else pwd.getpwuid(os.getuid())
        self._cleanup = ExitStack()
        self._root = Path(self._cleanup.enter_context(tempfile.TemporaryDirectory(prefix="dovecot")))
        self._numbers = count()
        self.ca_file = self._root / "ca.pem"
        self.port = free_port()
        self._write_files()
        await self.start()
        return self

    async def __aexit__(self, *_):
        await self.stop()
        self._cleanup.close()

    @property
    def url(self):
        return f"imaps://127.0.0.1:{self.port}"

    def account(self, **changes):
        settings = {"imap": ServerAddress.at(self.url), "smtp": ServerAddress.at(self.url)}
        settings |= {"username": ADDRESS, "credential": PASSWORD, "ca_file": self.ca_file}
        return Account(address=ADDRESS, **settings | changes)

    async def start(self):
        self._process = await asyncio.create_subprocess_exec(
            *("sh", "-c", _UNTIL_ORPHANED, "sh", PROGRAM, "-F", "-c", self._root / "dovecot.conf"),
            env={"DOVECOT_HOSTNAME": "mail", "DOVECOT_HOSTDOMAIN": "mail.test"},
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            user=self._owner.pw_uid,
            group=self._owner.pw_gid,
            start_new_session=True,
        )
        while self._process.returncode is None:
            with suppress(ConnectionError), socket.create_connection(("127.0.0.1", self.port)):
                return
            await asyncio.sleep(0.02)
        raise RuntimeError("Dovecot did not start; its complaint is on standard error.")

    async def stop(self):
        """Sessions outlive the master process, so the whole group that it leads is ended."""
        with suppress(ProcessLookupError):
            os.killpg(self._process.pid, signal.SIGKILL)
        await self._process.wait()
        # Dovecot would wait minutes for a lock that a killed session left behind.
        for path in (self._root / "run/master.pid", *self._root.rglob("*.lock")):
            path.unlink(missing_ok=True)

    def deliver(self, raw, arrived=None):
        name = f"{1_700_000_000 + next(self._numbers)}.M1P1.test"
        path = self._root / "mail/tmp" / name
        path.write_bytes(raw)
        os.chown(path, self._owner.pw_uid, self._owner.pw_gid)
        if arrived:
            os.utime(path, (arrived, arrived))
        return path.rename(self._root / "mail/new" / name)

    def read_count(self):
        """How many messages of the inbox are marked as read."""
        return sum("S" in path.name.partition(":2,")[2] for path in (self._root / "mail/cur").iterdir())

    def forget_uids(self):
        """Make the inbox come back with another UIDVALIDITY. Call it while stopped."""
        for path in (self._root / "mail").glob("dovecot[.-]*"):
            if "uidvalidity" not in path.name:
                path.unlink()

    def _write_files(self):
        authority = trustme.CA()
        authority.cert_pem.write_to_path(self.ca_file)
        authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(
            self._root / "server.pem"
        )
        (self._root / "passwords").write_text(f"{ADDRESS}:{{PLAIN}}{PASSWORD}\n", encoding="utf-8")
        group = grp.getgrgid(self._owner.pw_gid).gr_name
        settings = _SETTINGS.format(root=self._root, user=self._owner.pw_name, group=group, port=self.port)
        (self._root / "dovecot.conf").write_text(settings, encoding="utf-8")
        for name in ("new", "cur", "tmp"):
            (self._root / "mail" / name).mkdir(parents=True)
        for path in (self._root, *self._root.rglob("*")):
            os.chown(path, self._owner.pw_uid, self._owner.pw_gid)
