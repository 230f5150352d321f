from collections.abc import Mapping

from django import template

from digest import access
from digest.export.composition import BOILERPLATE, Card, Item
from digest.export.wording import printed_date
from digest.models import Document
from digest.typography import significant

register = template.Library()
register.simple_tag(access.awaits_first_admin)
register.filter("score", significant)


@register.filter
def colour_in(label: str, colours: Mapping[str, str]) -> str:
    return colours[label]


@register.filter
def has_cuts(entry: Item) -> bool:
    return any(
        passage["repeated"] and passage["cut_as"] != BOILERPLATE
        for paragraph in entry["paragraphs"]
        for passage in paragraph
    )


@register.filter
def has_odd_copy(entry: Item) -> bool:
    return any(copy["remark"] for copy in entry["copies"])


@register.filter
def table_rows(card: Card) -> list[tuple[Item, list[str]]]:
    return list(zip(card["entries"], card["table"]["rows"], strict=True)) if card["table"] else []


@register.filter
def published(document: Document) -> str:
    return printed_date(document.published, document.series.zone)
