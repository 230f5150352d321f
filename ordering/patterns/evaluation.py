"""The paper's two experiments, on messages with gold classes."""

from collections import Counter
from collections.abc import Iterator
from statistics import fmean
from time import perf_counter
from typing import NamedTuple

from ordering.choices import AUTO
from ordering.patterns.grouping import USUAL_STOP
from ordering.patterns.matching import RANKINGS
from ordering.patterns.miner import PatternMiner
from ordering.patterns.ward import TooManyMessages

USUAL_JUMP = 0.25
CLUSTERS_PER_GROUP = 2


class MethodScore(NamedTuple):
    method: str
    stop: str
    precision: float
    recall: float
    f: float
    seconds: float


class RankingScore(NamedTuple):
    ranking: str
    accuracy: float
    checked: float  # candidates per message
    seconds: float


def score_methods(messages: list[str], classes: list[str]) -> Iterator[MethodScore]:
    """A pattern is right if its messages are exactly those of one class. Ward is left out if they are too many."""
    # Also a warm-up. The classes only score, so the count to stop at is the FP-tree's.
    groups = len(PatternMiner("fp-tree").fit(messages).patterns_)
    miners = [(AUTO, "", PatternMiner()), ("fp-tree", "", PatternMiner("fp-tree"))]
    for method, count in (("ward", groups), ("fp-tree+ward", CLUSTERS_PER_GROUP)):
        miners += [
            (method, "distance", PatternMiner(method, distance=USUAL_STOP.distance)),
            (method, "jump", PatternMiner(method, jump=USUAL_JUMP)),
            (method, "clusters", PatternMiner(method, clusters=count)),
        ]
    wanted = Counter(classes)
    for method, stop, miner in miners:
        began = perf_counter()
        try:
            found = Counter(miner.fit(messages).labels_)
        except TooManyMessages:
            continue
        seconds, pairs = perf_counter() - began, Counter(zip(miner.labels_, classes, strict=True))
        right = sum(size == found[label] == wanted[name] for (label, name), size in pairs.items())
        f = 2 * right / (len(found) + len(wanted))
        yield MethodScore(method, stop, right / len(found), right / len(wanted), f, seconds)


def score_rankings(messages: list[str], classes: list[str]) -> Iterator[RankingScore]:
    """Mine every other message, and match those of the rest whose class was among them."""
    miner, seen = PatternMiner().fit(messages[::2]), set(classes[::2])
    votes = Counter(zip(miner.labels_, classes[::2], strict=True))
    class_of = {label: name for (label, name), _ in reversed(votes.most_common())}
    tried = [at for at in range(1, len(messages), 2) if classes[at] in seen]
    for ranking in RANKINGS if tried else ():
        miner.ranking, began = ranking, perf_counter()
        matches = miner.matches(messages[at] for at in tried)
        seconds = perf_counter() - began
        accuracy = fmean(class_of.get(match.pattern) == classes[at] for match, at in zip(matches, tried, strict=True))
        yield RankingScore(ranking, accuracy, fmean(match.checked for match in matches), seconds)
