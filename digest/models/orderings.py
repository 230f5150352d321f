"""The choices of ordering method and similarity model, as people see them."""

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from ordering import choices

SPECIAL_NAMES = {
    choices.AUTO: gettext_lazy("Auto"),
    "kohonen": gettext_lazy("Kohonen map"),
    "spectral": gettext_lazy("Spectral"),
    choices.LEXICAL: gettext_lazy("Lexical"),
    choices.SEMANTIC: gettext_lazy("Semantic"),
    "combined": "TFIDF + KGRAMM",
}
METHODS = {name: SPECIAL_NAMES.get(name, name.upper()) for name in choices.METHOD_NAMES}
SIMILARITIES = {name: SPECIAL_NAMES.get(name, name.upper()) for name in choices.MODEL_NAMES}
DETECTORS = {
    choices.AUTO: gettext_lazy("Auto"),
    "shingles": gettext_lazy("All shingles"),
    "modulo": gettext_lazy("Shingles modulo 8"),
    "minhash": "MinHash",
    "megashingles": gettext_lazy("Megashingles"),
    "sentences": gettext_lazy("Sentences"),
    "windows": gettext_lazy("Overlapping sentence windows"),
    "separate-windows": gettext_lazy("Separate sentence windows"),
    "blocks": gettext_lazy("Blocks of sentences"),
    "whole": gettext_lazy("Whole text"),
    "winnowing": "Winnowing",
    "simhash": "SimHash",
    "imatch": "I-Match",
}


def method_choices() -> dict[str, object]:
    """A function, so that a new method needs no migration."""
    return dict(METHODS)


def similarity_choices() -> dict[str, object]:
    return dict(SIMILARITIES)


def missing_extra() -> str:
    """How to get semantic similarity, or nothing if it is there."""
    message = _("Semantic similarity is not installed. In Svodka's folder, run %(command)s and restart.")
    return "" if choices.semantic_is_installed() else message % {"command": choices.install_command()}


def validate_installed(similarity: str) -> None:
    if similarity == choices.SEMANTIC and missing_extra():
        raise ValidationError(missing_extra())
