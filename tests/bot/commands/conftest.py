from contextlib import AsyncExitStack

import pytest

from bot.commands import slash
from bot.governance import shown
from tests.engine import configuration

PEOPLE = {"maya": {"admin": True}, "omar": {}, "fay": {}, "lee": {}, "zoe": {}}
WORKSPACES = {"ops": {"approvers": ["maya", "omar"], "members": ["lee"]}, "money": {"approvers": ["fay"]}}


def playbook(tool, workspace="ops"):
    return {"workspace": workspace, "steps": [{"tool": tool, "args": {"to": "{{ event.to }}"}}]}


WORKERS = {"sender": playbook("send"), "filer": playbook("file"), "payer": playbook("send", "money")}


class Office:
    """Maya is the admin. Omar approves in ops, where Lee only belongs; Fay in money; Zoe nowhere."""

    def __init__(self, engine):
        self.engine, self.world = engine, engine.world

    async def reply(self, person, text):
        reply = await slash.answer(self.engine.node, person, text)
        await self.engine.settle()
        return reply

    async def done(self, person, text):
        reply = await self.reply(person, text)
        assert reply.ok, reply.text
        return words(reply)

    async def refused(self, person, text):
        reply = await self.reply(person, text)
        assert not reply.ok, words(reply)
        return reply.text

    async def data(self, person, text):
        data = (await self.reply(person, text)).data
        return data if isinstance(data, dict) else list(data)

    async def propose(self, worker="sender", to="ann@client.test", **fields):
        """The id of a new proposal, whose card is taken to be in the channel."""
        proposal = await self.engine.proposal({"to": to}, worker=worker, **fields)
        await self.engine.write(shown.note_shown, proposal.id, shown.THE_CHANNEL)
        return proposal.id


def words(reply):
    sections = ([one.title, *map(" | ".join, one.rows), one.note] for one in reply.sections)
    return "\n".join([reply.text, *(line for section in sections for line in section)])


@pytest.fixture
async def open_office(world):
    async with AsyncExitStack() as stack:

        async def open_office(workers=WORKERS, enabled=True, **sections):
            await stack.aclose()
            settings = configuration(workers, people=PEOPLE, workspaces=WORKSPACES, **sections)
            return Office(await stack.enter_async_context(world.engine(settings, enabled)))

        yield open_office


@pytest.fixture
async def office(open_office):
    return await open_office()
