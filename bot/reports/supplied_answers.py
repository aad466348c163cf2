"""Telling a Respond that gave a worker the answer from one that only changed how it is put."""

from collections.abc import Iterable, Sequence

from bot.governance.conversations import REPLY_ARGUMENT, reply_in
from bot.reports.edit_size import words_in
from bot.reports.help_questions import keywords, language_of, question_in
from policy.actions import DONE, Action, State
from policy.calls import Risk
from storage.help_gaps import SEARCH, HelpSearch


def was_supplied(taken: Sequence[Action]) -> bool:
    """Whether words that only a Respond had given added a figure to a run's reply, or replaced its answer.

    After a Respond about tone, the reply still says what the first draft took from the pages. Where the reply
    has none of the Respond's words, as after "Say yes", this says no.
    """
    reads = [one for one in taken if one.call.risk is Risk.READ and one.state in DONE]
    search = next((one for one in reads if one.call.tool == SEARCH), None)
    sent_back = [one for one in taken if one.call.tool in REPLY_ARGUMENT and one.state is State.RESPONDED]
    if search is None or search.result is None or not sent_back:
        return False
    reply = "\n\n".join(map(reply_in, taken))
    language = language_of(reply)

    def terms(values: Iterable[object]) -> frozenset[str]:
        return keywords(" ".join(words_in([*values])), language)

    drafted, read = terms([sent_back[0].call.args]), terms(one.result for one in reads)
    asked, sent = terms([question_in(HelpSearch(search.call.args["query"], ""))]), terms([reply])
    supplied = (sent & terms(one.outcome for one in sent_back)) - drafted - read
    first_answer = (drafted & read) - asked
    is_kept = len(first_answer & sent) > len(first_answer - sent)
    return any(word[0].isdigit() for word in supplied) if is_kept else bool(supplied)
