"""Handing one message to an SMTP server, and saying exactly how far it got."""

import asyncio
import ssl
from collections.abc import Awaitable, Callable, Sequence
from contextlib import ExitStack, suppress

from aiosmtplib import (
    SMTP,
    SMTPAuthenticationError,
    SMTPDataError,
    SMTPException,
    SMTPRecipientRefused,
    SMTPResponseException,
    SMTPStatus,
)

from connectors import bulk
from connectors.email.account import Account, tls_context
from connectors.email.composing import wire_address
from connectors.errors import ConnectorError, Rejected, Unauthorized, Unavailable, Uncertain
from connectors.oauth import AccessTokens

TIMEOUT = 30.0
DATA_TIMEOUT = 600.0
"""Giving up early on the answer to a message is what makes duplicates (RFC 5321, 4.5.3.2.6)."""

MAY_HAVE_GONE = (
    "was given the message and did not confirm it. "
    "It may have been sent: look in the Sent folder, or ask the recipient."
)
_SWITCHED_OFF = ("SmtpClientAuthentication is disabled", "security defaults")

LastStep = Callable[[], Awaitable[object]]
"""Awaited just before the message is handed over. If it raises, nothing is sent."""


async def submit(
    account: Account,
    tokens: AccessTokens | None,
    recipients: Sequence[str],
    raw: bytes,
    last_step: LastStep | None = None,
) -> dict[str, str]:
    """Send a message, and return the recipients that the server refused, with its reasons.

    The others have been sent to.
    """
    client = await _signed_in(account, tokens)
    try:
        try:
            refused = await _address(client, account.address, recipients, len(raw))
        except (SMTPException, OSError) as error:
            raise _not_sent(account, error) from error
        if last_step:
            await last_step()
        await _hand_over(client, account, raw)
        with suppress(SMTPException, OSError):
            await client.quit(timeout=2)
        return refused
    finally:
        client.close()


async def check(account: Account, tokens: AccessTokens | None) -> None:
    """Sign in and leave again."""
    (await _signed_in(account, tokens)).close()


async def _signed_in(account: Account, tokens: AccessTokens | None) -> SMTP:
    server = account.smtp
    # Left alone, the library would sign in without TLS to a server that does not offer it.
    start_tls = None if server.tls or server.is_loopback else True
    client = SMTP(
        hostname=server.host,
        port=server.port,
        use_tls=server.tls,
        start_tls=start_tls,
        tls_context=await asyncio.to_thread(tls_context, account.ca_file),
        local_hostname=wire_address(account.address).rpartition("@")[2],
        timeout=TIMEOUT,
    )
    with ExitStack() as on_failure:
        on_failure.callback(client.close)
        try:
            await client.connect()
            await _sign_in(client, account, tokens)
        except (SMTPException, OSError) as error:
            if tokens and isinstance(error, SMTPAuthenticationError):
                tokens.forget()
            raise _not_signed_in(account, error) from error
        on_failure.pop_all()
    return client


async def _sign_in(client: SMTP, account: Account, tokens: AccessTokens | None) -> None:
    await client.ehlo()
    if not client.supports_extension("auth"):
        return  # A relay on the same machine or network knows its clients by their address.
    if tokens:
        await client.auth_xoauth2(account.username, await tokens.current())
    else:
        await client.login(account.username, str(account.credential))


async def _address(client: SMTP, sender: str, recipients: Sequence[str], size: int) -> dict[str, str]:
    await client.mail(wire_address(sender), options=[f"SIZE={size}"] * client.supports_extension("size"))
    refused = {}
    for recipient in recipients:
        try:
            await client.rcpt(wire_address(recipient))
        except SMTPRecipientRefused as error:
            # Nothing is sent yet, so after a temporary refusal the whole send can be tried again.
            if error.code < 500:
                raise
            refused[recipient] = f"{error.code} {error.message}"
    if refused.keys() >= set(recipients):
        reasons = "; ".join(f"{recipient}: {reason}" for recipient, reason in refused.items())
        raise Rejected(f"The mail server refused every recipient ({reasons}). Check the addresses.")
    return refused


async def _hand_over(client: SMTP, account: Account, raw: bytes) -> None:
    try:
        if len(raw) < bulk.LARGE:
            await client.data(raw, timeout=DATA_TIMEOUT)
        else:
            await _large_data(client, raw)
    except (SMTPException, OSError) as error:
        if isinstance(error, SMTPResponseException) and 400 <= error.code < 600:
            raise _not_sent(account, error) from error
        raise Uncertain(f"The SMTP server {account.smtp} {MAY_HAVE_GONE}") from error


async def _large_data(client: SMTP, raw: bytes) -> None:
    """As `SMTP.data`, whose patterns hold up the whole process for 20 ms a megabyte, even from a thread."""
    lines = await asyncio.to_thread(_as_data, raw)
    answer = await client.execute_command(b"DATA")
    if answer.code != SMTPStatus.start_input:
        raise SMTPDataError(*answer)
    if client.protocol:  # Otherwise the link is lost, as the next command finds.
        client.protocol.write(lines)
    answer = await client.execute_command(b".", timeout=DATA_TIMEOUT)
    if answer.code != SMTPStatus.completed:
        raise SMTPDataError(*answer)


def _as_data(raw: bytes) -> bytes:
    """Ends each line with CRLF, and doubles a dot that starts one (RFC 5321, 4.5.2)."""
    return b"\r\n".join([*(b"." + line if line.startswith(b".") else line for line in raw.splitlines()), b""])


def _not_signed_in(account: Account, error: Exception) -> ConnectorError:
    server = account.smtp
    if isinstance(error, SMTPAuthenticationError) and error.code >= 500:
        advice = f"The mailbox must be allowed to use SMTP. {account.sign_in_advice}"
        if any(sign in error.message for sign in _SWITCHED_OFF):
            advice = "SMTP AUTH is off. Give the mailbox `graph: true`, to send through Microsoft Graph."
        return Unauthorized(
            f"The SMTP server {server} refused to sign in {account.username} ({error.code} {error.message}). "
            + advice
        )
    if isinstance(untrusted := error.__cause__ or error, ssl.SSLCertVerificationError):
        return Unauthorized(
            f"The certificate of {server} is not trusted ({untrusted.verify_message}). "
            "Check the host name, or name its authority in ca_file."
        )
    if isinstance(error, OSError | SMTPResponseException):
        return Unavailable(
            f"The SMTP server {server} cannot be reached ({error}). "
            "Check the network, and the host and port in the mailbox's `smtp`."
        )
    return Unauthorized(f"The SMTP server {server} offers no safe way to sign in ({error}). Check its port.")


def _not_sent(account: Account, error: Exception) -> ConnectorError:
    if not isinstance(error, SMTPResponseException):
        return Unavailable(f"The SMTP server {account.smtp} stopped answering before the message was sent.")
    failure = Rejected if error.code >= 500 else Unavailable
    refused = f"The SMTP server {account.smtp} did not take the message ({error.code} {error.message[:300]})."
    if "SendAsDenied" in error.message:
        return Unauthorized(f"{refused} Give whoever signed in the Send As right for {account.address}.")
    return failure(refused)
