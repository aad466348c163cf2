"""An index of passages in memory, each under the terms of its own language, ranked by BM25."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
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

_SCHEMA = (
    tantivy.SchemaBuilder()
    .add_text_field("source", tokenizer_name="raw")
    .add_bytes_field("passage", stored=True)
    .add_text_field("words", tokenizer_name="whitespace", index_option="freq")
    .add_text_field("parts", tokenizer_name="whitespace", index_option="basic")
    .build()
)


class PassageIndex:
    def __init__(self) -> None:
        self._index = tantivy.Index(_SCHEMA)
        self._index.config_reader("manual")
        self._languages: Counter[str] = Counter()
        """How many pages were found to be in each."""
        self._in_use: frozenset[str] = frozenset()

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
            (Occur.Should, match)
            for language, words in self._keywords(query).items()
            for match in _matches(searcher, language, words)
        ]
        # Without a count of all matches, the engine skips the blocks that cannot reach the top.
        hits = searcher.search(Query.boolean_query(wanted), limit, count=False).hits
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

    def _keywords(self, query: str) -> dict[str, list[str]]:
        """The words to look for in each language. Those like "the" count only where there are no others."""
        text, in_use = normalize("NFKC", query[:20_000]), sorted(self._in_use)
        words = list(dict.fromkeys(languages.words(text)))[: 2 * MOST_WORDS]
        own = languages.language_of(text, in_use, lead=1) or ENGLISH
        telling = [word for word in words if not languages.is_stop_word(word, own)][:MOST_WORDS]
        if not telling:
            return dict.fromkeys(in_use, words)
        return {each: [word for word in telling if not languages.is_stop_word(word, each)] for each in in_use}


def _matches(searcher: tantivy.Searcher, language: str, words: list[str]) -> Iterator[Query]:
    """Each term whole, each as part of a longer word on a page, and its own parts as words on a page."""
    terms = list(dict.fromkeys(languages.terms(" ".join(words), language)))
    for term in terms:
        yield Query.term_query(_SCHEMA, "words", f"{language}:{term}", "freq")
    if language not in COMPOUNDING:
        return
    for field, pieces in (("parts", terms), ("words", sorted(_parts(language, terms) - {*terms}))):
        for term in (f"{language}:{piece}" for piece in pieces):
            if found := searcher.doc_freq(field, term):
                # By rarity alone: BM25 would hold a passage's many parts against it.
                score = PART_WEIGHT * math.log(1 + searcher.num_docs / found)
                yield Query.const_score_query(Query.term_query(_SCHEMA, field, term, "basic"), score)


def _parts(language: str, terms: list[str]) -> set[str]:
    return {part for term in {*terms} for part in languages.parts(term)} if language in COMPOUNDING else set()


def _tagged(language: str, terms: Iterable[str]) -> str:
    """The tag keeps one language's stems from matching another's."""
    return f" {language}:".join(["", *terms])
