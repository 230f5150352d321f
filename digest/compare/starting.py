"""What can be compared, and queueing a comparison."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from digest import jobs
from digest.errors import Refusal
from digest.models import Comparison, Corpus, Document, Job
from ordering.choices import MOST_TEXTS_IN_MATRIX

USUAL_DRAWS, MOST_DRAWS = 5, 20
USUAL_SIMILARITIES = ("lexical", "tfidf", "kgramm", "combined")
USUAL_LARGEST_DRAW = 2000
SMALLEST_DRAW = 3


def labelled(corpus: Corpus) -> QuerySet[Document]:
    return corpus.documents.exclude(label="")


def draw_in_words(draw: int, comparison: Comparison) -> str:
    return _("Draw %(draw)d of %(draws)d") % {"draw": draw + 1, "draws": comparison.draws}


def why_not_comparable(corpus: Corpus) -> str:
    classes = labelled(corpus).values("label").distinct().count()
    if classes == 0:
        return _("No text here has a gold class. Give the classes in a column named “label”.")
    if classes == 1:
        return _("There is only one gold class here, so every order is as good as another.")
    if classes == labelled(corpus).count():
        return _("Each gold class here has a single text, so there is nothing to keep together.")
    return ""


def usual_size(corpus: Corpus) -> int:
    """Nine tenths, so that the draws differ even for a method that ignores the order of arrival."""
    count = labelled(corpus).count()
    return min(count - count // 10, USUAL_LARGEST_DRAW)


def largest_size(corpus: Corpus) -> int:
    return min(labelled(corpus).count(), MOST_TEXTS_IN_MATRIX)


def start_comparison(
    corpus: Corpus, methods: list[str], draws: int, size: int, similarities: Sequence[str] = (), of_copies: bool = False
) -> Comparison:
    """With `of_copies`, the methods are detectors, and the gold classes are taken for groups of copies."""
    if reason := why_not_comparable(corpus):
        raise Refusal(reason)
    largest = largest_size(corpus)
    if not SMALLEST_DRAW <= size <= largest:
        message = _("A draw from this corpus takes %(fewest)d to %(most)d texts.")
        raise Refusal(message % {"fewest": SMALLEST_DRAW, "most": largest})
    if not 1 <= draws <= MOST_DRAWS:
        raise Refusal(_("Choose 1 to %(most)d draws.") % {"most": MOST_DRAWS})
    with transaction.atomic():
        comparison = corpus.comparisons.create(
            methods=list(dict.fromkeys(methods)),
            similarities=list(dict.fromkeys(similarities)),
            draws=draws,
            size=size,
            of_copies=of_copies,
        )
        jobs.enqueue(Job.Kind.COMPARE, comparison=comparison)
    return comparison
