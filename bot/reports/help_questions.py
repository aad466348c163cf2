"""The questions that the help pages did not answer: finding each in its message, and grouping like ones."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from datetime import date, timedelta
from functools import lru_cache
from itertools import chain, groupby
from typing import NamedTuple

import regex

from policy.text import excerpt
from storage import help_gaps
from storage.help_gaps import HelpGap, HelpSearch
from storage.transaction import Tx

LONGEST_QUESTION = 160
LONGEST_MESSAGE = 2000
ALIKE = 0.6
"""The share of their telling words that like questions have in common. Norway and Japan differ at a half."""
MOST_COMPARED = 300
COMPARED_DAYS = 30
MOST_NEW_A_DAY = 100
"""For each worker. Later ones are counted but not listed, so that a flood cannot slow the report."""

_GREETING = re.compile(
    r"(?:(?:hi|hello|hey|dear|good \w+|hallo|guten \w+|liebe\w?|sehr geehrte\w?)\b[^,!?]{0,30}[,!]\s*)?"
    r"(?:(?:(?:i |we )?hope (?:you|all|this)|how are you|ich hoffe|wie geht es)\b[^.!?]{0,40}[.!?]\s*)*",
    re.IGNORECASE,
)
_SENTENCE_END = regex.compile(
    r"(?<=[.!?])(?<!\b(?:\d\d?|\pL|Dr|Mrs?|Ms|N[or]|St|bzw|ca|evtl|ggf|inkl|vs)\.)\s|\n\n"
)
"""A stop after a day's number or an abbreviation ends nothing, as in "am 24. Dezember" or "e.g. beans"."""
_FILLER = re.compile(
    r"re|fwd?|aw|hi|hello|hallo|please|thanks?|question|help|could|would|possible|know|tell|wonder(?:ing)?"
    r"|bitte|danke|frage|möglich|\w*\d{3}\w*"
)


class OpenQuestion(NamedTuple):
    text: str
    """As it was last asked. Untrusted."""
    times: int


def with_topics(tx: Tx, gaps: Sequence[HelpGap]) -> list[HelpGap]:
    """The gaps that may be listed, each under the topic of the likest question before it, or its own."""
    by_worker = groupby(sorted(gaps), lambda gap: (gap.workspace, gap.worker))
    return [gap for _, own in by_worker for gap in _with_topics(tx, list(own))]


def commonest(tx: Tx, workspace: str, worker: str, first: date, last: date, most: int) -> list[OpenQuestion]:
    counts = help_gaps.commonest(tx, workspace, worker, str(first), str(last), most)
    questions = _questions(tx, [count.example for count in counts])
    return [OpenQuestion(questions[one.example], one.times) for one in counts if one.example in questions]


def _with_topics(tx: Tx, gaps: list[HelpGap]) -> Iterator[HelpGap]:
    workspace, worker, first_day = gaps[0][:3]
    since = str(date.fromisoformat(first_day) - timedelta(days=COMPARED_DAYS))
    known = help_gaps.commonest(tx, workspace, worker, since, gaps[-1].day, MOST_COMPARED)
    questions = _questions(tx, [*(one.example for one in known), *(gap.example for gap in gaps)])
    topics = {one.topic: _keywords(questions[one.example]) for one in known if one.example in questions}
    taken = Counter({day: help_gaps.topics_on(tx, workspace, worker, day) for day in {g.day for g in gaps}})
    for gap in gaps:
        if not (words := _keywords(questions.get(gap.example, ""))):
            continue
        likeness, topic = max(((_likeness(words, its), one) for one, its in topics.items()), default=(0, 0))
        if likeness >= ALIKE:
            yield gap._replace(topic=topic)
        elif taken[gap.day] < MOST_NEW_A_DAY:
            taken[gap.day] += 1
            topics[gap.example] = words
            yield gap._replace(topic=gap.example)


def _likeness(ours: frozenset[str], theirs: frozenset[str]) -> float:
    return 2 * len(ours & theirs) / (len(ours) + len(theirs))


def _questions(tx: Tx, receipts: Collection[int]) -> dict[int, str]:
    return {number: question_in(search) for number, search in help_gaps.searches(tx, receipts)}


def question_in(search: HelpSearch) -> str:
    """The first sentence that asks something, or else the start. A mail's search begins with its subject.

    A question with one telling word, such as "Is that normal?", stands alone only if nothing leads up to it.
    """
    query = search.query[:LONGEST_MESSAGE]
    title = search.title if query.startswith(search.title) else ""
    body = _GREETING.sub("", query.removeprefix(title).strip(), count=1)
    parts = [excerpt(one, LONGEST_MESSAGE) for one in (title, *_SENTENCE_END.split(body))]
    asked = chain(
        (one for one in parts if one.endswith("?") and len(_keywords(one)) > 1),
        (one for one in parts[1:2] if one.endswith("?") and _keywords(one)),
    )
    question = excerpt(next(asked, " · ".join(filter(None, [title, body]))), LONGEST_QUESTION)
    return question[:1].upper() + question[1:]


def language_of(text: str) -> str:
    from connectors import languages  # Its search engine is large, and only help pages need it.

    return languages.language_of(text, lead=1) or languages.ENGLISH


def keywords(text: str, language: str) -> frozenset[str]:
    """The stems of a text's telling words."""
    from connectors import languages

    telling = (word for word in languages.words(text) if not languages.is_common(word, language))
    return frozenset(languages.terms(" ".join(w for w in telling if not _FILLER.fullmatch(w)), language))


@lru_cache(maxsize=4 * MOST_COMPARED)
def _keywords(question: str) -> frozenset[str]:
    return keywords(question, language_of(question))
