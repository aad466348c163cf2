"""`make eval`: the README's worker on real models, beside a LangChain agent and each model's ceiling."""

import argparse
import asyncio
import json
import logging
import os
import sys
from statistics import mean, median

import structlog

from tests.eval import contenders, mails
from tests.eval.servers import BUILD, metered

MODELS = {
    "granite": ("ibm-granite/granite-4.0-350m", sys.maxsize),
    "smollm": ("HuggingFaceTB/SmolLM2-1.7B-Instruct", 12),
}
"""Each with the number of mails that it is given."""
CONTENDERS = {"signoff": contenders.signoff, "langchain": contenders.langchain, "ceiling": contenders.ceiling}


async def attempts(name, meter, given):
    found = []
    meter.search_in(given[0].pages)
    async for attempt in CONTENDERS[name](meter, given):
        calls, tokens = meter.take()
        found.append(attempt._replace(calls=calls, tokens=tokens))
        print(f"  {name}: {len(found)} of {len(given)}", end="\r", file=sys.stderr)
    return found


async def contest(options, meter, given):
    return {name: await attempts(name, meter, given) for name in options.only or CONTENDERS}


def print_each_mail(given, results):
    print(f"{'':34}" + "".join(f"{name + ': ending, calls, tokens':40}" for name in results))
    for mail, *tried in zip(given, *results.values(), strict=True):
        cells = (f"{_grade(mail, each):16}{each.calls:2} {each.tokens:6,}{'':15}" for each in tried)
        print(f"{mail.subject[:30]:32}{' ' if mail.passage else '?'} {''.join(cells)}".rstrip())
    if not all(mail.passage for mail in given):
        print("? The help pages have no answer.\n")


def print_situation(kind, given, results):
    print(f"\n{kind}, which no target counts")
    print_each_mail(given, results)
    rights = (f"{name} {_right(zip(given, tried, strict=True))}" for name, tried in results.items())
    print(f"right, of {len(given)}: {', '.join(rights)}\n")


def print_totals(given, results):
    for name, tried in results.items():
        pairs = list(zip(given, tried, strict=True))
        unseen = [(mail, attempt) for mail, attempt in pairs if mail.is_unseen]
        in_words = sum(mail.is_answered_by(each.words) for mail, each in pairs if not each.draft)
        calls, tokens = zip(*((each.calls, each.tokens) for each in tried if each.calls), strict=True)
        print(
            f"{name}\n"
            f"  answerable: {_answerable(pairs)}, drafted: {_drafted(pairs)}, right: {_right(pairs)}\n"
            f"  of those, unseen: {_answerable(unseen)}, right: {_right(unseen)}\n"
            f"  right only in words that are no draft: {in_words}\n"
            f"  unheard: {_unheard(pairs)} of {len(pairs)}\n"
            f"  for each mail, calls: {_spread(calls)}, tokens: {_spread(tokens)}"
        )


def targets(given, results):
    """Each target, and whether it is met."""
    ours, peer, ceiling = (list(zip(given, results[name], strict=True)) for name in CONTENDERS)
    return {
        "85% of the answerable mails get a draft": _drafted(ours) >= 0.85 * _answerable(ours),
        "none ends unheard": not _unheard(ours),
        "right facts reach 80% of the ceiling": _right(ours) >= 0.8 * _right(ceiling),
        "right facts reach twice LangChain's": _right(ours) >= 2 * _right(peer),
    }


async def evaluate(options, short_name):
    """Prints one model's results, and returns whether it met every target that was measured."""
    model, count = MODELS[short_name]
    given = mails.spread(mails.load(), options.mails or count)
    situations = {
        kind: mails.spread(some, options.mails or count) for kind, some in mails.situations().items()
    }
    print(f"\n{model}, {len(given)} mails\n")
    async with metered(options.server, model, options.threads) as meter:
        results = await contest(options, meter, given)
        others = {kind: (some, await contest(options, meter, some)) for kind, some in situations.items()}
    print_each_mail(given, results)
    print_totals(given, results)
    for kind, (some, tried) in others.items():
        print_situation(kind, some, tried)
    kept = [
        mail._asdict() | {name: tried[index]._asdict() for name, tried in by_name.items()}
        for some, by_name in [(given, results), *others.values()]
        for index, mail in enumerate(some)
    ]
    (BUILD / f"{short_name}.json").write_text(json.dumps(kept, indent=1, ensure_ascii=False))
    print(f"The drafts are in build/eval/{short_name}.json.")
    if options.only:
        print("The targets were skipped, as they need every contender.")
        return True
    verdicts = targets(given, results)
    for target, is_met in verdicts.items():
        print(f"{'met' if is_met else 'MISSED':7}{target}")
    return all(verdicts.values())


def _grade(mail, attempt):
    if attempt.draft and mail.is_repeated_by(attempt.draft):
        return "echo"
    return "right draft" if mail.is_answered_by(attempt.draft) else attempt.ending or "unheard"


def _answerable(pairs):
    return sum(bool(mail.passage) for mail, _ in pairs)


def _drafted(pairs):
    return sum(not mail.is_repeated_by(each.draft) for mail, each in pairs if mail.passage and each.draft)


def _right(pairs):
    return sum(mail.is_answered_by(attempt.draft) for mail, attempt in pairs)


def _unheard(pairs):
    return sum(attempt.ending is None for _, attempt in pairs)


def _spread(values):
    return f"{median(values):,g} ({min(values):,} to {max(values):,}, mean {mean(values):,.1f})"


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--server", required=True, help="llama.cpp's llama-server")
parser.add_argument("--model", action="append", choices=MODELS)
parser.add_argument("--only", action="append", choices=CONTENDERS)
parser.add_argument("--mails", type=int, help="how many to use of each kind, evenly spaced")
parser.add_argument("--threads", type=int, default=os.cpu_count())
arguments = parser.parse_args()
structlog.configure(wrapper_class=structlog.make_filtering_bound_logger(logging.WARNING))
outcomes = [asyncio.run(evaluate(arguments, name)) for name in arguments.model or MODELS]
sys.exit(not all(outcomes))
