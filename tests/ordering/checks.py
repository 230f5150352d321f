"""What holds for every arrangement, and small inputs to check it on."""

from itertools import groupby

from hypothesis import strategies as st

from ordering import arrange

WORDS = [
    "port",
    "storm",
    "Riga",
    "Gdansk",
    "ship",
    "bank",
    "rate",
    "мост",
    "Риги",
    "ёлка",
    "the",
    "7",
    "!",
    "港口",
    "😀",
]
TEXTS = st.lists(st.lists(st.sampled_from(WORDS), max_size=6).map(" ".join), max_size=30)


def assert_whole(result, count):
    assert sorted(result.order) == list(range(count))
    for groups in (result.stories, result.themes):
        runs = [number for number, _ in groupby(groups[index] for index in result.order)]
        assert runs == list(range(len(set(groups))))
    assert len(set(zip(result.stories, result.themes, strict=True))) == len(set(result.stories))
    assert [result.stories[lead] for lead in result.leads] == list(range(len(set(result.stories))))
    assert len(result.theme_names) == len(set(result.themes))


def arrange_reports(reports, **options):
    return arrange([text for _, _, text in reports], [title for _, title, _ in reports], **options)


def events_by_story(reports, result):
    """The events of each story's reports, in reading order."""
    return [[reports[index][0] for index in run] for _, run in groupby(result.order, result.stories.__getitem__)]
