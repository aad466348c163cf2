import random

import pytest

from connectors import passage_index
from connectors.passage_index import PassageIndex
from connectors.passages import Passage

PARTS = ["lager", "kosten", "versand", "paket", "rechnung", "konto", "frist", "garantie"]
WORDS = [*PARTS, *(first + second for first in PARTS for second in PARTS), *(f"w{n}" for n in range(200))]
WEIGHTS = [1 / rank for rank in range(1, len(WORDS) + 1)]


@pytest.mark.parametrize("filler", ["the and of to is", "der die und ist nicht"], ids=["English", "German"])
def test_leaving_common_words_aside_never_changes_the_best_scores(monkeypatch, filler):
    dice, index, scores, best = random.Random(3), PassageIndex(), [], passage_index._best

    def words(count):
        return " ".join(dice.choices(WORDS, WEIGHTS, k=count))

    def both_ways(searcher, matches, limit):
        hits, of_all = best(searcher, matches, limit), passage_index._having_any(searcher, matches, [], limit)
        assert [score for score, _ in hits] == pytest.approx([score for score, _ in of_all], rel=1e-5)
        scores.extend(hits)
        return hits

    for count in (300, 100):  # The second time, pages are replaced.
        pages = [Passage(f"{n}.md", "", f"{filler} {words(dice.randint(2, 40))}") for n in range(count)]
        index.replace((page.source, [page]) for page in pages)
    monkeypatch.setattr(passage_index, "FEW_PASSAGES", 20)
    monkeypatch.setattr(passage_index, "_best", both_ways)
    for _ in range(200):
        index.search(words(dice.choice([1, 3, 6, 40])), dice.choice([1, 5, 20]))
    assert len(scores) > 1_000
