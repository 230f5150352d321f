"""The English and Russian words that are values in themselves, or belong to one. All are in lower case."""

import re
from collections.abc import Iterable

from ordering.text import decisive

NUMBER = """
    zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
    eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety
    ноль один одна одно два две три четыре пять шесть семь восемь девять десять
"""
CALENDAR = """
    january february april june july august september october november december
    jan feb apr jun jul aug sep sept oct nov dec monday tuesday wednesday thursday friday saturday sunday tue thu fri
    января февраля марта апреля мая июня июля августа сентября октября ноября декабря
    янв фев мар апр июн июл авг сен сент окт ноя дек понедельник вторник среда четверг пятница суббота воскресенье
    среду пятницу субботу
"""
VALUE_WORDS = frozenset([*NUMBER.split(), *CALENDAR.split(), "true", "false"])
VALUE_WORDS_IF_CAPITAL = frozenset(["march", "mar", "may", "mon", "wed", "sat", "sun"])

# What follows a number changes with its size: "1 byte", "2 KB", "3 рубля", "5 рублей".
UNIT = re.compile(
    r"[kmgt]i?b|b|bytes?|[mnuµ]?s|secs?|(?:milli)?seconds?|mins?|minutes?|h|hrs?|hours?|days?|weeks?|months?|years?|[ap]m"
    r"|cts?|cents?|dlrs?|dollars?|euros?|pounds?|pence|thousand|mln|million|bln|bn|billion|trillion|pct|percent"
    r"|[кмгт]б|байт(?:а|ов)?|сек|секунд[ауы]?|мин|минут[ауы]?|час(?:а|ов)?|день|дня|дней|суток|сутки|месяц(?:а|ев)?"
    r"|года?|лет|р|руб|рубл(?:ь|я|ей)|коп|копе(?:йк[аиу]|ек)|доллар(?:а|ов)?|тыс|тысяч[аиу]?|млн|млрд|трлн"
    r"|процент(?:а|ов)?|пункт(?:а|ов)?|балл(?:а|ов)?|бонус(?:а|ов)?"
)
# After one of these, a few different words are enough to show a slot.
INTRODUCES_NAME = frozenset(
    """= user username name named host client account dear hello hi mr mrs ms
    пользователь пользователя клиент уважаемый уважаемая здравствуйте""".split()  # noqa: SIM905
)
NEGATIONS = frozenset(decisive.NEGATIONS.split()) - {"t"}


def negations_in(words: Iterable[str]) -> list[str]:
    return [word for word in words if word in NEGATIONS or word.endswith(("n't", "n’t"))]
