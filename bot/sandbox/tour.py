"""Playing the customers and the approvers. Every step goes over the wire, as a person's would."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass

from bot.sandbox import coder, sample
from bot.sandbox.narrator import Narrator
from bot.sandbox.sample import SampleMail
from bot.sandbox.servers import Servers
from bot.sandbox.slack.surfaces import PostedMessage
from bot.sandbox.waiting import until
from policy.actions import Action, State
from policy.approvals import awaited
from policy.runs import RunState
from policy.text import counted
from storage import actions, receipts, runs
from storage.receipts import Filter
from storage.store import Store
from storage.transaction import Tx

WORK_SECONDS = 300
"""A model on a laptop is slow."""
MOST_ACCEPTS = 10
"""An agent could go on proposing for ever."""


@dataclass(frozen=True)
class Tour:
    servers: Servers
    store: Store
    narrator: Narrator

    async def of_the_sample(self) -> None:
        scenes = {
            sample.ORDER: self._accept,
            sample.DAMAGE: self._edit,
            sample.HOLIDAY: self._respond,
            sample.PITCH: self._ignore,
            sample.REFUND: self._accept_by_mail,
        }
        for letter, decide in scenes.items():
            if proposal := await self._write(letter):
                await (self._deal_with if proposal.is_question else decide)(proposal)
                await self._show_what_was_sent(proposal)
        await self._let_the_coder_push()
        await self._ask_for_the_report()
        await self._conclude()

    async def of_any_workers(self) -> None:
        """Write to the first mailbox, and accept whatever comes of it."""
        watchers = (
            trigger.email
            for worker in self.servers.setup.config.workers.values()
            for trigger in worker.triggers
        )
        if not any(watchers):
            await self.narrator.tell("No worker watches a mailbox. Leave out --tour to wake them yourself.")
            return
        proposal = await self._write(sample.ORDER)
        for _ in range(MOST_ACCEPTS):
            if proposal is None or not (names := awaited(proposal.quorums, proposal.votes)):
                break
            await self._accept_by_command(proposal, names[0])
            proposal = await self._next_proposal()
        await self._conclude()

    async def _write(self, letter: SampleMail) -> Action | None:
        await self.narrator.tell(f"{letter.sender} writes: {letter.subject}", letter.text)
        before = await self.store.read(_arrivals)
        await self.servers.receive(letter)
        await self._until_stored(lambda tx: _arrivals(tx) > before, "the mail to be read")
        if not (proposal := await self._next_proposal()):
            await self.narrator.tell("No worker proposed anything.")
        return proposal

    async def _accept(self, proposal: Action) -> None:
        card = await self._card(proposal)
        await self.narrator.tell("A card appears in #ops, and nothing is sent yet.", card.words)
        await self.narrator.tell("Maya presses Accept.")
        await self.servers.person("maya").click(card, "Accept")

    async def _edit(self, proposal: Action) -> None:
        await self.narrator.tell("Omar presses Edit, and rewrites the reply.")
        await self._fill_in(
            "omar", proposal, "Edit", "Hello Ben,\n\nSorry! A new grinder ships today.\n\nOmar"
        )

    async def _respond(self, proposal: Action) -> None:
        words = "Mention the holiday address."
        await self.narrator.tell("Maya presses Respond, and tells the worker what to add.", words)
        await self._fill_in("maya", proposal, "Respond to worker", words)
        revised = await self._next_proposal()
        if revised and revised.is_question:
            await self._deal_with(revised)
        elif revised:
            await self.narrator.tell("The worker has proposed again, and Maya accepts that.")
            await self.servers.person("maya").click(await self._card(revised), "Accept")

    async def _ignore(self, proposal: Action) -> None:
        card, fay = await self._card(proposal), self.servers.person("fay")
        await fay.click(card, "Accept")
        [refusal] = await until(lambda: fay.ephemerals, "the answer to Fay")
        await self.narrator.tell(
            "Fay presses Accept, but she approves only refunds. She is told:", refusal.words
        )
        await self.narrator.tell("Omar presses Ignore.")
        await self.servers.person("omar").click(card, "Ignore")

    async def _deal_with(self, question: Action) -> None:
        card = await self._card(question)
        await self.narrator.tell("The worker has no draft, and asks for a person.", card.words)
        await self.narrator.tell("Maya answers the customer herself, and presses Dealt with.")
        await self.servers.person("maya").click(card, "Dealt with")
        await self._until_decided(question)

    async def _accept_by_mail(self, proposal: Action) -> None:
        mail = self.servers.mail
        letter, *_ = await until(lambda: mail.sent_to("fay@acme.test"), "the letter to Fay")
        await self.narrator.tell("Fay approves refunds by mail. She gets a letter, and replies:", "accept")
        await mail.reply(letter, "accept")
        await self._until_decided(proposal)

    async def _let_the_coder_push(self) -> None:
        await self.narrator.tell("A coding agent that runs elsewhere wants to push, and asks over HTTP.")
        asking = asyncio.create_task(coder.ask_to_push(self.servers.setup.config))
        try:
            card = await until(
                lambda: next(
                    (post for post in self.servers.slack.posts() if coder.COMMAND in post.words), None
                ),
                "the coding agent's card",
            )
            await self.narrator.tell("It waits while its card is in #ops.", card.words)
            await self.narrator.tell("Omar presses Accept. The agent gets its go-ahead once, and reports.")
            await self.servers.person("omar").click(card, "Accept")
            await asyncio.wait_for(asking, WORK_SECONDS)
        finally:
            asking.cancel()

    async def _ask_for_the_report(self) -> None:
        maya, line = self.servers.person("maya"), f"{self.servers.command} report"
        await self._next_proposal()
        seen = len(maya.ephemerals)
        await maya.command(line)
        answer, *_ = await until(lambda: maya.ephemerals[seen:], "the report")
        await self.narrator.tell(f"Maya asks how the workers are doing: {line}", answer.words)

    async def _accept_by_command(self, proposal: Action, name: str) -> None:
        for verb in ("show", "accept"):
            line = f"{self.servers.command} {verb} {proposal.id}"
            await self.narrator.tell(f"{name.title()} says in Slack: {line}")
            await self.servers.person(name).command(line)
        await self._until_decided(proposal)

    async def _fill_in(self, name: str, proposal: Action, button: str, text: str) -> None:
        person = self.servers.person(name)
        await person.click(await self._card(proposal), button)
        modal = await until(lambda: person.modal, f"the form behind {button}")
        await person.submit({next(iter(modal.inputs)): text})

    async def _show_what_was_sent(self, proposal: Action) -> None:
        await self._next_proposal()
        for address in proposal.call.destination:
            for mail in self.servers.mail.sent_to(address):
                await self.narrator.tell(
                    f"The mail server receives, for {address}: {mail.subject}", mail.text
                )

    async def _conclude(self) -> None:
        await self.narrator.catch_up()
        team = {person.email for person in self.servers.setup.config.people.values()}
        sent = [mail for mail in self.servers.mail.sent if team.isdisjoint(mail.recipients)]
        await self.narrator.tell(
            f"That is the tour: {counted(len(sent), 'mail')} went to customers, "
            f"and {counted(self.narrator.receipts_shown, 'receipt')} say who allowed what.\n"
            "To press the buttons yourself, leave out --tour."
        )

    async def _card(self, proposal: Action) -> PostedMessage:
        def look() -> PostedMessage | None:
            posts = self.servers.slack.posts()
            return next(
                (
                    post
                    for post in posts
                    if any(each.get("value") == proposal.id for _, each in post.controls)
                ),
                None,
            )

        return await until(look, "a card")

    async def _until_decided(self, proposal: Action) -> None:
        def changed(tx: Tx) -> bool:
            now = actions.get(tx, proposal.id)
            return now is None or now.state is not State.PENDING or now.votes != proposal.votes

        await self._until_stored(changed, "the decision to be recorded")

    async def _next_proposal(self) -> Action | None:
        """Wait until the workers have done all they can, and see what the newest of them waits for."""
        await self._until_stored(_all_wait, "the workers", WORK_SECONDS)
        pending = await self.store.read(actions.in_states, [State.PENDING])
        return max(pending, key=lambda action: action.created_at, default=None)

    async def _until_stored(self, holds: Callable[[Tx], bool], what: str, timeout: float = 30) -> None:
        async def look() -> bool:
            return await self.store.read(holds)

        await until(look, what, timeout)


def _arrivals(tx: Tx) -> int:
    return receipts.count(tx, Filter(kinds=("received", "skipped", "grouped")))


def _all_wait(tx: Tx) -> bool:
    return all(run.state is RunState.WAITING for run in runs.unfinished(tx))
