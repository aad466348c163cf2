"""Telling a text's language by its commonest words, and turning its words into that language's terms."""

import re
from collections import Counter
from collections.abc import Collection
from functools import cache, lru_cache
from itertools import chain

from tantivy import Filter, TextAnalyzer, TextAnalyzerBuilder, Tokenizer

ENGLISH = "english"
COMPOUNDING = ("german", "dutch", "swedish", "danish", "norwegian", "finnish", "hungarian")
"""These write "shipping costs" as one word."""
LANGUAGES = (ENGLISH, *COMPOUNDING, "french", "spanish", "italian", "portuguese", "russian")

SAMPLE = 1_000
SHORTEST_PART = 4
LONGEST_COMPOUND = 40

# Chinese, Japanese and Thai put no spaces between words, so each of their characters is a word.
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}"
_WORD = rf"[{_UNSPACED}]|[\w--[_{_UNSPACED}]]+"
# The library's English list is far shorter than its others, which would win on "do", "me" and "also".
_ALSO_ENGLISH = re.compile(
    "about|after|all|also|am|any|can|come|do|does|from|had|has|have|he|her|here|how|i|may|me|men|must|my|our|"
    "over|per|she|so|us|we|what|when|which|who|you|your|d|ll|m|re|s|t|ve"
)


def words(text: str) -> list[str]:
    return _analyzer().analyze(text)


def terms(text: str, language: str) -> list[str]:
    """The stem of each word, without accents."""
    return _stemmer(language).analyze(text)


def is_stop_word(word: str, language: str) -> bool:
    return not _stopper(language).analyze(word)


def is_common(word: str, language: str) -> bool:
    """Whether it is a stop word, or in English one of the other words that any sentence may have."""
    return language in _common_in(word)


def language_of(text: str, among: Collection[str] = LANGUAGES, lead: int = 2) -> str | None:
    """The language with the most stop words at the text's start, or None if it has fewer than `lead`.

    English wins a tie, and no other wins unless it is that far ahead of English.
    """
    counts = Counter(chain.from_iterable(map(_common_in, words(text[:SAMPLE]))))
    best = max((each for each in LANGUAGES if each in among), key=counts.__getitem__, default=ENGLISH)
    rival = counts[ENGLISH] if best != ENGLISH and ENGLISH in among else 0
    return best if counts[best] - rival >= lead else None


def parts(term: str) -> list[str]:
    """The starts and ends of a term that could be words of their own, such as "versand" and "kost"."""
    if len(term) > LONGEST_COMPOUND or not term.isalpha():
        return []
    return [part for size in range(SHORTEST_PART, len(term) - 2) for part in (term[:size], term[-size:])]


@lru_cache(maxsize=30_000)
def _common_in(word: str) -> tuple[str, ...]:
    stopped = tuple(language for language in LANGUAGES if is_stop_word(word, language))
    return (ENGLISH, *stopped) if _ALSO_ENGLISH.fullmatch(word) else stopped


@cache
def _stopper(language: str) -> TextAnalyzer:
    return TextAnalyzerBuilder(Tokenizer.raw()).filter(Filter.stopword(language)).build()


@cache
def _stemmer(language: str) -> TextAnalyzer:
    """The other languages' rules need their accents, and the English ones know none."""
    stem, fold = Filter.stemmer(language), Filter.ascii_fold()
    return _analyzer(fold, stem) if language == ENGLISH else _analyzer(stem, fold)


@cache
def _analyzer(*filters: Filter) -> TextAnalyzer:
    builder = TextAnalyzerBuilder(Tokenizer.regex(_WORD))
    for each in (Filter.lowercase(), *filters):
        builder = builder.filter(each)
    return builder.build()
