"""Microsoft 365 as its documents and bug reports describe it, in front of the local mail server."""

import asyncio
import binascii
import re
from base64 import b64decode
from contextlib import asynccontextmanager, closing, suppress
from email import message_from_bytes
from email.utils import getaddresses

from aiohttp import web
from aiohttp.test_utils import TestServer
from aiosmtpd.smtp import SMTP, AuthResult

from bot.sandbox.mail.accounts import PASSWORD
from tests.pipes import pipe

THROTTLED = b"BAD Request is throttled. Suggested Backoff Time: %d milliseconds"
NOT_CONNECTED = b"BAD User is authenticated but not connected."
SMTP_OFF = "535 5.7.139 Authentication unsuccessful, SmtpClientAuthentication is disabled for the Tenant."


class Exchange:
    """`admits(token, service)` says whether a token is good for "outlook" or "graph"."""

    def __init__(self, mail, admits):
        self.mail, self.admits = mail, admits
        self.refusals = {}
        """What IMAP answers, once, to the next command that holds these bytes."""
        self.graph_faults = []
        """For each of the next messages: an answer in place of sending it, or "drop" after sending it."""
        self.sent = []

    async def imap(self, reader, writer):
        far_reader, far = await asyncio.open_connection("127.0.0.1", self.mail.imap_port)
        answering, stuck = asyncio.create_task(pipe(far_reader, writer)), None
        with closing(writer), closing(far), suppress(ConnectionError):
            while line := await reader.readline():
                tag = line.partition(b" ")[0]
                trigger = next((each for each in self.refusals if each in line), None)
                if refusal := stuck or self.refusals.pop(trigger, None):
                    writer.write(b"%s %s\r\n" % (tag, refusal))
                    if refusal != NOT_CONNECTED:
                        writer.write(b"* BYE Connection closed. 14\r\n")
                        break
                    stuck = refusal
                elif b"CHARSET UTF-8" in line:
                    writer.write(
                        tag + b" NO [BADCHARSET (US-ASCII)] The specified charset is not supported.\r\n"
                    )
                elif b"AUTHENTICATE XOAUTH2" in line:
                    writer.write(b"+ \r\n")
                    user, token = re.findall(
                        "(?:user=|Bearer )([^\1]+)", b64decode(await reader.readline()).decode()
                    )
                    password = PASSWORD if self.admits(token, "outlook") else "wrong"
                    far.write(tag + f' LOGIN "{user}" "{password}"\r\n'.encode())
                else:
                    far.write(line.replace(b"HEADER References", b"HEADER Never-Indexed"))
        answering.cancel()

    async def auth_XOAUTH2(self, server, arguments):  # noqa: N802
        return AuthResult(success=False, handled=False, message=SMTP_OFF)

    async def send_mail(self, request):
        if not self.admits(request.headers["Authorization"].removeprefix("Bearer "), "graph"):
            return graph_error(403, "ErrorAccessDenied")
        try:
            raw = b64decode(await request.read(), validate=True)
        except binascii.Error:
            return graph_error(400, "ErrorMimeContentInvalidBase64String")
        assert request.content_type == "text/plain"
        if (fault := self.graph_faults.pop(0) if self.graph_faults else None) not in (None, "drop"):
            return fault
        message = message_from_bytes(raw)
        self.sent.append(
            [address for _, address in getaddresses([message["To"], *message.get_all("Cc", [])])]
        )
        await self.mail.accounts.store(request.match_info["user"], raw, "Sent")
        if fault:
            request.transport.abort()
        return web.Response(status=202)


def graph_error(status, code, headers=None):
    return web.json_response({"error": {"code": code, "message": "No."}}, status=status, headers=headers)


@asynccontextmanager
async def exchange_before(mail, admits=lambda token, service: True):
    exchange, site = Exchange(mail, admits), web.Application(client_max_size=4 * 2**20)
    site.router.add_post("/v1.0/users/{user}/sendMail", exchange.send_mail)
    imap = await asyncio.start_server(exchange.imap, "127.0.0.1", 0)
    smtp = await asyncio.get_running_loop().create_server(
        lambda: SMTP(exchange, hostname="exchange.test", auth_require_tls=False), "127.0.0.1", 0
    )
    with closing(imap), closing(smtp):
        async with TestServer(site, host="127.0.0.1") as graph:
            exchange.servers = {
                "imap": f"imap://127.0.0.1:{imap.sockets[0].getsockname()[1]}",
                "smtp": f"smtp://127.0.0.1:{smtp.sockets[0].getsockname()[1]}",
                "graph_url": str(graph.make_url("/v1.0")),
            }
            yield exchange
