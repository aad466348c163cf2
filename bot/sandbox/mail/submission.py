"""The SMTP side: who may send, and the ways in which sending can be made to fail."""

import logging
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field

from aiosmtpd.smtp import SMTP, AuthResult, Envelope, LoginPassword, Session

from bot.sandbox.mail.accounts import Accounts

# aiosmtpd warns of a deprecation inside itself at every login.
logging.getLogger("mail.log").setLevel(logging.ERROR)


@dataclass
class MailFaults:
    """Switches for what goes wrong. A count is how many of the next messages it happens to."""

    refused_recipients: set[str] = field(default_factory=set)
    fail_before_data: int = 0
    drop_after_data: int = 0
    after_data: Callable[[], Awaitable[object]] | None = None
    """Awaited once a message is taken and before the sender is told so."""


@dataclass(frozen=True)
class Submission:
    """aiosmtpd's handler, which passes each accepted message to `take`."""

    accounts: Accounts
    faults: MailFaults
    take: Callable[[str, Sequence[str], bytes], Awaitable[None]]

    def authenticate(
        self, server: SMTP, session: Session, envelope: Envelope, mechanism: str, login: LoginPassword
    ) -> AuthResult:
        admitted = self.accounts.admits(login.login.decode(), login.password.decode())
        return AuthResult(success=admitted, handled=False)

    async def handle_MAIL(  # noqa: N802
        self, server: SMTP, session: Session, envelope: Envelope, address: str, options: list[str]
    ) -> str:
        if not session.authenticated:
            return "530 5.7.0 Authentication required"
        if self.faults.fail_before_data:
            self.faults.fail_before_data -= 1
            return "451 4.3.0 Try again later"
        envelope.mail_from = address
        return "250 OK"

    async def handle_RCPT(  # noqa: N802
        self, server: SMTP, session: Session, envelope: Envelope, address: str, options: list[str]
    ) -> str:
        if address in self.faults.refused_recipients:
            return "550 5.1.1 No such user"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server: SMTP, session: Session, envelope: Envelope) -> str:  # noqa: N802
        await self.take(envelope.mail_from or "", envelope.rcpt_tos, envelope.original_content or b"")
        if self.faults.after_data:
            await self.faults.after_data()
        if self.faults.drop_after_data and server.transport:
            self.faults.drop_after_data -= 1
            server.transport.close()
        return "250 OK"
