"""An index of passages in memory, each under the terms of its own language, ranked by BM25."""

import math
import time
from bisect import bisect, bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

import orjson
import tantivy
from tantivy import Occur, Query

from connectors import languages
from connectors.languages import COMPOUNDING, ENGLISH
from connectors.passages import Passage

MOST_WORDS = 200
PART_WEIGHT = 0.6
"""What a match on part of a compound counts for, against one on a whole word."""
CLEAR_LEAD = 4
"""The stop words that it takes for a passage to count as in another language than its page."""
USUAL = 2
"""How many of a folder's languages are its usual ones."""
FEW_PASSAGES = 3_000
"""Scoring this many is quicker than finding out which need no score."""
MOST_COMMON = 16
"""How many of a query's words may be treated as common. Each nests the query one level deeper."""
BM25_CEILING = 2.2
"""Times a word's rarity, the most that it can score: the engine's k1, plus one."""
PAUSE_SECONDS = 0.0001
"""After each passage. The engine lets go of the interpreter's lock too briefly for another thread to take it,
and so often that Python never forces a turn. The event loop would wait for hundreds of passages."""

_SCHEMA = (
    tantivy.SchemaBuilder()
    .add_text_field("source", tokenizer_name="raw")
    .add_bytes_field("passage", stored=True)
    .add_text_field("words", tokenizer_name="whitespace", index_option="freq")
    .add_text_field("parts", tokenizer_name="whitespace", index_option="basic")
    .build()
)

_Hits = list[tuple[float, tantivy.DocAddress]]


class _Match(NamedTuple):
    query: Query
    passages: int
    """How many it finds."""
    ceiling: float
    """The most that it can add to a passage's score."""


class PassageIndex:
    def __init__(self) -> None:
        self._index = tantivy.Index(_SCHEMA)
        self._index.config_reader("manual")
        self._languages: Counter[str] = Counter()
        """How many pages were found to be in each."""
        self._in_use: frozenset[str] = frozenset()
        self._added = 0
        """Passages, with those since replaced, which the engine counts for a while yet."""

    def replace(self, pages: Iterable[tuple[str, list[Passage]]]) -> None:
        """Put in each page's passages in place of those that it had.

        A page with too few words to tell its language, such as a price list, counts as in the usual ones.
        """
        unclear = []
        with self._index.writer(num_threads=1) as writer:
            for source, passages in pages:
                writer.delete_documents_by_term("source", source)
                if language := languages.language_of(" ".join(each.text for each in passages[:10])):
                    self._languages[language] += 1
                    self._add(writer, passages, [language])
                else:
                    unclear += passages
            self._add(writer, unclear, [each for each, _ in self._languages.most_common(USUAL)] or [ENGLISH])
        self._index.reload()

    def search(self, query: str, limit: int) -> list[Passage]:
        """The best passages, whatever their language. A query is only words: it has no syntax."""
        searcher = self._index.searcher()
        wanted = [
            match
            for language, words in self._keywords(query).items()
            for match in _matches(searcher, language, words, self._added)
        ]
        hits = _best(searcher, wanted, limit)
        return [Passage(**orjson.loads(searcher.doc(address)["passage"][0])) for _, address in hits]

    def _add(self, writer: tantivy.IndexWriter, passages: list[Passage], of_page: list[str]) -> None:
        for passage in passages:
            own = languages.language_of(passage.text, lead=CLEAR_LEAD)
            text = normalize("NFKC", f"{Path(passage.source).stem} {passage.heading} {passage.text}")
            document = tantivy.Document(source=passage.source, passage=orjson.dumps(passage))
            for language in [own] if own else of_page:
                self._in_use |= {language}
                terms = languages.terms(text, language)
                document.add_text("words", _tagged(language, terms))
                document.add_text("parts", _tagged(language, _parts(language, terms)))
            writer.add_document(document)
            self._added += 1
            time.sleep(PAUSE_SECONDS)

    def _keywords(self, query: str) -> dict[str, list[str]]:
        """The words to look for in each language. Those like "the" count only where there are no others."""
        text, in_use = normalize("NFKC", query[:20_000]), sorted(self._in_use)
        words = list(dict.fromkeys(languages.words(text)))[: 2 * MOST_WORDS]
        own = languages.language_of(text, in_use, lead=1) or ENGLISH
        telling = [word for word in words if not languages.is_stop_word(word, own)][:MOST_WORDS]
        if not telling:
            return dict.fromkeys(in_use, words)
        return {each: [word for word in telling if not languages.is_stop_word(word, each)] for each in in_use}


def _best(searcher: tantivy.Searcher, matches: list[_Match], limit: int) -> _Hits:
    """The best passages, without scoring those that have only words too common to get there (MaxScore).

    The engine would score every passage that has any of the words.
    """
    matches = sorted(matches, key=lambda match: match.ceiling, reverse=True)
    cheap = bisect(list(accumulate(match.passages for match in matches)), FEW_PASSAGES)
    rare = max(cheap, 1, len(matches) - MOST_COMMON)
    hits = _having_any(searcher, matches[:rare], matches[rare:], limit)
    lowest = hits[-1][0] if len(hits) == limit else 0
    harmless = bisect_left(list(accumulate(match.ceiling for match in reversed(matches))), lowest)
    needed = len(matches) - harmless
    return hits if needed <= rare else _having_any(searcher, matches[:needed], matches[needed:], limit)


def _having_any(searcher: tantivy.Searcher, needed: list[_Match], others: list[_Match], limit: int) -> _Hits:
    query = Query.boolean_query([(Occur.Should, match.query) for match in needed])
    for match in others:  # One at a time, as the engine reads all of a group of alternatives.
        query = Query.boolean_query([(Occur.Must, query), (Occur.Should, match.query)])
    return searcher.search(query, limit, count=False).hits


def _matches(searcher: tantivy.Searcher, language: str, words: list[str], total: int) -> Iterator[_Match]:
    """Each term whole, each as part of a longer word on a page, and its own parts as words on a page."""
    terms = list(dict.fromkeys(languages.terms(" ".join(words), language)))
    for term in (f"{language}:{each}" for each in terms):
        if found := searcher.doc_freq("words", term):
            ceiling = BM25_CEILING * math.log((total + 1) / (found + 0.5))
            yield _Match(Query.term_query(_SCHEMA, "words", term, "freq"), found, ceiling)
    if language not in COMPOUNDING:
        return
    for field, pieces in (("parts", terms), ("words", sorted(_parts(language, terms) - {*terms}))):
        for term in (f"{language}:{piece}" for piece in pieces):
            if found := searcher.doc_freq(field, term):
                # By rarity alone: BM25 would hold a passage's many parts against it.
                score = PART_WEIGHT * math.log(1 + searcher.num_docs / found)
                query = Query.const_score_query(Query.term_query(_SCHEMA, field, term, "basic"), score)
                yield _Match(query, found, score)


def _parts(language: str, terms: list[str]) -> set[str]:
    return {part for term in {*terms} for part in languages.parts(term)} if language in COMPOUNDING else set()


def _tagged(language: str, terms: Iterable[str]) -> str:
    """The tag keeps one language's stems from matching another's."""
    return f" {language}:".join(["", *terms])
