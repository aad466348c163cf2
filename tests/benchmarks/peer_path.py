"""The least that a LangGraph agent needs for the whole path, on the clients that Signoff uses.

It reads Signoff's configuration for its addresses. It judges nothing, keeps no receipts, and sends without
looking whether the mail has been answered meanwhile.
"""

import asyncio
import json
from email import message_from_bytes, policy
from email.message import EmailMessage
from pathlib import Path
from urllib.parse import urlsplit

import aiohttp
import aiosmtplib
from aioimaplib import IMAP4
from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from langchain_core.runnables import RunnableConfig
from langchain_core.tools import tool
from langchain_openai import ChatOpenAI
from langgraph.types import Command
from slack_bolt.adapter.socket_mode.aiohttp import AsyncSocketModeHandler
from slack_bolt.async_app import AsyncApp
from slack_sdk.web.async_client import AsyncWebClient

from tests.benchmarks.peer_langgraph import APPROVE, on_sqlite, run


async def signed_in(mailbox):
    server = urlsplit(mailbox["imap"])
    imap = IMAP4(server.hostname, server.port)
    await imap.wait_hello_from_server()
    await imap.login(mailbox["address"], mailbox["password"])
    return imap


async def new_mail(mailbox):
    """Yields each message as IDLE announces it."""
    imap = await signed_in(mailbox)
    await imap.select("INBOX")
    while True:
        idling = await imap.idle_start()
        print("listening", flush=True)
        while not (news := [line for line in await imap.wait_server_push() if line.endswith(b"EXISTS")]):
            pass
        imap.idle_done()
        await idling
        for line in news:
            fetched = await imap.fetch(line.split()[0].decode(), "(BODY.PEEK[])")
            yield message_from_bytes(fetched.lines[1], policy=policy.default)


def reply_tool(mailbox, mails, filing):
    @tool(return_direct=True)  # As in Signoff, the model is not asked again after its reply.
    async def email_reply(body: str, config: RunnableConfig) -> str:
        """Send your answer to the sender of the mail."""
        original, reply = mails[config["configurable"]["thread_id"]], EmailMessage(policy.SMTP)
        reply["From"], reply["To"] = mailbox["address"], original["From"]
        reply["Subject"], reply["In-Reply-To"] = f"Re: {original['Subject']}", original["Message-ID"]
        reply.set_content(body)
        server, login = (
            urlsplit(mailbox["smtp"]),
            {"username": mailbox["address"], "password": mailbox["password"]},
        )
        await aiosmtplib.send(reply, hostname=server.hostname, port=server.port, start_tls=False, **login)
        assert (await filing.append(bytes(reply), "Sent")).result == "OK"
        return "Sent."

    return email_reply


def card(key, draft):
    accept = {
        "type": "button",
        "action_id": "accept",
        "value": key,
        "text": {"type": "plain_text", "text": "Accept"},
    }
    return [
        {"type": "section", "text": {"type": "plain_text", "text": draft}},
        {"type": "actions", "elements": [accept]},
    ]


async def serve(settings):
    slack, mailbox, model, mails = settings["slack"], settings["mailboxes"]["support"], settings["model"], {}
    channel = settings["workspaces"]["ops"]["review"]["slack"]
    async with on_sqlite("langgraph.db") as saver, aiohttp.ClientSession() as session:
        agent = create_agent(
            ChatOpenAI(model="scripted", base_url=model["base_url"], api_key=model["api_key"]),
            [reply_tool(mailbox, mails, await signed_in(mailbox))],
            system_prompt=settings["workers"]["support"]["instructions"],
            middleware=[HumanInTheLoopMiddleware(interrupt_on={"email_reply": True})],
            checkpointer=saver,
        )
        app = AsyncApp(client=AsyncWebClient(slack["bot_token"], slack["api_url"], session=session))

        @app.action("accept")
        async def accept(ack, action, body):
            await ack()
            await run(agent, action["value"], Command(resume=APPROVE))
            await app.client.chat_update(channel=channel, ts=body["message"]["ts"], text="Sent.", blocks=[])

        await AsyncSocketModeHandler(app, slack["app_token"]).connect_async()
        async for mail in new_mail(mailbox):
            mails[key := str(mail["Message-ID"])] = mail
            parked = await run(agent, key, {"messages": [mail.get_body().get_content()]})
            [request] = parked["__interrupt__"][0].value["action_requests"]
            await app.client.chat_postMessage(
                channel=channel, text="A reply", blocks=card(key, request["args"]["body"])
            )


if __name__ == "__main__":
    asyncio.run(serve(json.loads(Path("signoff.yml").read_text())))
