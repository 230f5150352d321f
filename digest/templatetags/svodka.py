from collections.abc import Mapping
from math import floor, log10

from django import template
from django.utils.formats import number_format

from digest import access
from digest.export.composition import Item
from digest.export.wording import printed_date
from digest.models import Document

register = template.Library()
register.simple_tag(access.awaits_first_admin)


@register.filter
def colour_in(label: str, colours: Mapping[str, str]) -> str:
    return colours[label]


@register.filter
def has_cuts(entry: Item) -> bool:
    return any(passage["repeated"] for paragraph in entry["paragraphs"] for passage in paragraph)


@register.filter
def published(document: Document) -> str:
    return printed_date(document.published, document.series.zone)


@register.filter
def score(value: float) -> str:
    """Three significant figures: a large rubric's chance level can be far below 0.001."""
    return number_format(f"{value:.{max(3, 2 - floor(log10(value))) if value else 3}f}")
