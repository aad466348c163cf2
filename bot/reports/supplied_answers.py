"""Telling a Respond that gave a worker the answer from one that only changed how it is put."""

from collections.abc import Iterable, Sequence

from bot.governance.conversations import REPLY_ARGUMENT, reply_in
from bot.reports.edit_size import words_in
from bot.reports.help_questions import keywords, language_of, question_in, sentences
from policy.actions import DONE, Action, State
from policy.calls import Risk
from storage.help_gaps import SEARCH, HelpSearch


def was_supplied(taken: Sequence[Action]) -> bool:
    """Whether a run's reply answered the question with words that only a Respond had given it.

    A worker that is asked to be friendlier finds the words itself, and a greeting or an apology that it is
    given stands apart from the answer. Where the record shows neither, as after "Say yes", this says no.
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

    known = terms([sent_back[0].call.args, *(one.result for one in reads)])
    supplied = terms(one.outcome for one in sent_back) - known
    asked = terms([question_in(HelpSearch(search.call.args["query"], ""))])
    return any(said & supplied and said & asked for said in (terms([one]) for one in sentences(reply)))
