"""What a patterns page shows."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, pairwise
from typing import NamedTuple

from django.core.paginator import Page, Paginator
from django.db.models import Count, Q, QuerySet
from django.utils.translation import gettext as _

from digest.columns import Piece, columns_of, wording_pieces
from digest.models import Corpus, Document, Match, Pattern, Series
from digest.patterns.learning import FEWEST_MESSAGES, miner_of
from digest.spreadsheet import csv_lines

PAGE_SIZE = 30
EXAMPLES, LOOKED_AT = 3, 40


@dataclass(frozen=True)
class Scope:
    """One corpus, or a whole series."""

    series: Series
    corpus: Corpus | None = None

    @property
    def documents(self) -> QuerySet[Document]:
        return self.corpus.documents.all() if self.corpus else self.series.documents.exclude(corpus__hidden=True)


class Example(NamedTuple):
    document: int | None
    pieces: list[Piece]


class Listed(NamedTuple):
    pattern: Pattern
    wording: list[Piece]
    examples: list[Example]
    messages: int = 0
    is_new: bool = False


class Listing(NamedTuple):
    page: "Page[tuple[int, int]]"
    listed: list[Listed]
    documents: int
    matched: int
    new: int


def listing_of(scope: Scope, page_number: str | None) -> Listing:
    """New patterns first, then the commonest."""
    matches = Match.objects.filter(document__in=scope.documents)
    counts = dict(matches.values_list("pattern").annotate(Count("pk")).order_by())
    new = _new_among(counts, scope)
    ranked = sorted(counts.items(), key=lambda pair: (pair[0] not in new, -pair[1], pair[0]))
    page = Paginator(ranked, PAGE_SIZE).get_page(page_number)
    patterns, listed = Pattern.objects.in_bulk(list(dict(page))), []
    for pk, count in page:
        first = scope.documents.filter(match__pattern=pk).order_by("match__pk").only("title", "text")
        different = list({document.message: document.pk for document in first[:LOOKED_AT]}.items())[:EXAMPLES]
        examples = [Example(document, _highlighted(message, patterns[pk])) for message, document in different]
        listed.append(Listed(patterns[pk], _wording(patterns[pk]), examples, count, pk in new))
    return Listing(page, listed, scope.documents.count(), sum(counts.values()), len(new))


def match_pasted(series: Series, message: str) -> Listed | None:
    patterns = list(series.patterns.order_by("id"))
    (label,) = miner_of(patterns).predict([message])
    if label < 0:
        return None
    return Listed(patterns[label], _wording(patterns[label]), [Example(None, _highlighted(message, patterns[label]))])


def pattern_csv(scope: Scope, pattern: Pattern) -> Iterator[str]:
    miner, zone = miner_of([pattern]), scope.series.zone
    names = [column["name"] for column in columns_of(pattern)]
    rows = (
        [
            *(document.title, document.credit, document.url),
            document.published.astimezone(zone).isoformat(" ") if document.published else "",
            *(miner.values(document.message, 0) or [""] * len(names)),
            document.message,
        ]
        for document in scope.documents.filter(match__pattern=pattern).order_by("id").iterator()
    )
    return csv_lines(chain([[_("Title"), _("Outlet"), "URL", _("Date"), *names, _("Message")]], rows))


def _new_among(counts: dict[int, int], scope: Scope) -> set[int]:
    """Those of the last batch that had too few messages before it to be a pattern. A first batch has no news."""
    corpora = scope.series.corpora.filter(hidden=False)
    last = scope.corpus or corpora.order_by("id").last()
    if last is None or not corpora.filter(pk__lt=last.pk).exists():
        return set()
    tally = (
        Match.objects.filter(pattern__series=scope.series)
        .values_list("pattern")
        .annotate(
            before=Count("pk", filter=Q(document__corpus__lt=last.pk)), now=Count("pk", filter=Q(document__corpus=last))
        )
    )
    return {pk for pk, before, now in tally if pk in counts and now and before < FEWEST_MESSAGES}


def _wording(pattern: Pattern) -> list[Piece]:
    return wording_pieces(pattern, columns_of(pattern))


def _highlighted(message: str, pattern: Pattern) -> list[Piece]:
    bounds = [0, *chain.from_iterable(miner_of([pattern]).spans(message, 0) or ()), len(message)]
    return [
        Piece(text=message[start:end], is_slot=bool(at % 2))
        for at, (start, end) in enumerate(pairwise(bounds))
        if end > start
    ]
