"""Replaying stored signals, each on what its worker read at the time, several at once."""

import asyncio
from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import NamedTuple

from bot.config.templates import TemplateError
from bot.governance.conversations import reply_in
from bot.setup import Setup
from bot.triggers import intake, observe
from bot.triggers.trials import past
from bot.triggers.trials.comparison import Comparison, compare
from bot.triggers.trials.history import Replayed
from bot.triggers.trials.past import Happened
from bot.triggers.trials.recall import Recall
from bot.triggers.trials.rehearsal import Rehearsal
from bot.triggers.watches import TriggerMatch, Watch
from policy.signals import Signal
from storage import pictures
from storage.transaction import Tx


class Case(NamedTuple):
    """A stored signal as one worker would get it today."""

    signal: Signal
    watches: Sequence[Watch]
    then: Happened

    @property
    def worker(self) -> str:
        return self.watches[0].worker


Episode = list[Case]
"""Cases that must be played in order on one database: a group's, or just one."""


def episodes(tx: Tx, setup: Setup, stored: Iterable[Replayed]) -> list[Episode]:
    """Sort signals, given newest first, into what can be played apart. The newest comes first."""
    found: defaultdict[Hashable, Episode] = defaultdict(list)
    for signal, reached in stored:
        if observe.system_call_for(signal):  # No worker has a part in it.
            continue
        for worker in dict.fromkeys(watch.worker for watch in reached):
            own = [watch for watch in reached if watch.worker == worker]
            case = Case(signal, own, past.what_happened(tx, setup, signal, worker))
            tested = _tested(setup, case)
            if not (tested or case.then.results):  # The worker passed it over then, and would now.
                continue
            if (group := _group_of(tested)) or not case.then.has_nothing_to_compare:
                found[group or (signal.id, worker)].append(case)
    return [episode[::-1] for episode in found.values()]


class Replay:
    """Plays each episode on whichever rehearsal is free, so that none sees another's drafts."""

    def __init__(self, rehearsals: Sequence[Rehearsal], todays_docs: bool) -> None:
        self.compared: list[Comparison] = []
        self.troubles: list[str] = []
        """Why some episodes are missing from `compared`."""
        self._unpaid: set[str] = set()
        self._todays_docs = todays_docs
        self._free: asyncio.Queue[Rehearsal] = asyncio.Queue()
        for each in rehearsals:
            self._free.put_nowait(each)

    async def play(self, episode: Episode) -> None:
        """Add an episode's comparisons to `compared`, unless the budget runs out first."""
        rehearsal, worker = await self._free.get(), episode[0].worker
        try:
            if worker not in self._unpaid:
                compared = await self._play(rehearsal, episode)
                if rehearsal.unpaid:
                    self._unpaid.add(worker)
                    self.troubles.append(rehearsal.unpaid)
                else:
                    self.compared += compared
        except Exception as error:  # noqa: BLE001 - one fault must not lose the drafts that are paid for
            self.troubles.append(
                f"Signal {episode[0].signal.id} ran into a fault: {error.__cause__ or error!r}."
            )
        finally:
            self._free.put_nowait(rehearsal)

    async def _play(self, rehearsal: Rehearsal, episode: Episode) -> list[Comparison]:
        real, first = rehearsal.real.store, episode[0]
        earlier = [action for case in episode for action in case.then.actions]
        by_hand = [case.then.by_hand.text for case in episode if case.then.by_hand]
        replies = [*filter(None, map(reply_in, earlier)), *by_hand]
        recall = Recall(earlier, first.then.began_at, replies, self._todays_docs)
        scene = await real.read(past.scene, first.signal, first.then.began_at)
        shown = await real.read(pictures.of_signals, [*scene.signals, *(case.signal for case in episode)])
        await rehearsal.start_over(first.then.began_at, scene._replace(pictures=shown), recall)
        played = [
            # A group's run begins when the group has gathered, which today's trigger decides.
            await rehearsal.play(signal, watches, 0 if watches[0].trigger.group_by else then.began_at)
            for signal, watches, then in episode
        ]
        results = await rehearsal.finish(played)
        return [
            compare(case.signal, case.then, now, recall.doubts)
            for case, now in zip(episode, results, strict=True)
        ]


def _tested(setup: Setup, case: Case) -> dict[str, TriggerMatch | TemplateError]:
    """What each watch makes of a case's signal, by its id, without those whose `when` is false."""
    made = {watch.id: intake.match_of(setup, watch, case.signal, case.signal.at) for watch in case.watches}
    return {name: match for name, match in made.items() if match != TriggerMatch(is_wanted=False)}


def _group_of(tested: Mapping[str, TriggerMatch | TemplateError]) -> tuple[str, str] | None:
    for watch_id, match in tested.items():
        if not isinstance(match, TemplateError):
            return None if match.group is None else (watch_id, match.group)
    return None
