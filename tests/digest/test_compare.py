import csv
from io import BytesIO, StringIO

import numpy as np
import pytest
from PIL import Image

from digest import compare, jobs
from digest.errors import Refusal
from digest.models import Comparison, Job, Outcome
from digest.tables import as_text
from ordering import arrange, neighbour_agreement, normalized_dispersion
from tests.drafts import corpus_of, run_queued
from tests.samples import DAY, DEMO

pytestmark = pytest.mark.django_db
ASKED = {"methods": ["auto", "2opt"], "similarities": ["lexical", "kgramm"], "draws": 2, "size": 100}


@pytest.fixture
def comparison():
    started = compare.start_comparison(corpus_of(DEMO), **ASKED)
    run_queued()
    return Comparison.objects.get(pk=started.pk)


def test_the_scores_are_those_of_arrange_on_the_same_draws(comparison):
    assert comparison.outcomes.count() == 4
    for outcome in comparison.outcomes.all():
        for draw in range(2):
            rows = [DEMO[index] for index in np.random.default_rng(draw).permutation(len(DEMO))[:100]]
            texts, titles = [row["text"] for row in rows], [row["title"] for row in rows]
            order = arrange(texts, titles, outcome.method, outcome.similarity, draw).order
            classes = [rows[index]["label"] for index in order]
            assert outcome.dispersions[draw] == normalized_dispersion(classes)
            assert outcome.agreements[draw] == neighbour_agreement(classes)


def test_the_page_the_text_and_the_csv_agree(as_admin, comparison):
    page = as_admin.get(f"/comparisons/{comparison.pk}/").text
    rows = list(csv.DictReader(StringIO(as_admin.get(f"/comparisons/{comparison.pk}/csv/").text)))
    assert [row["method"] for row in rows] == ["auto", "2opt", "auto", "2opt", "chance"]
    for row in rows:
        printed = f"{float(row['agreement']):.3f}"[:4]
        assert printed in page
        assert printed in "\n".join(map(as_text, compare.tables_of(comparison)))
    outcome = comparison.outcomes.get(method="2opt", similarity="lexical")
    assert float(rows[1]["dispersion_spread"]) == pytest.approx(np.std(outcome.dispersions, ddof=1), abs=1e-6)


def test_a_good_orders_heat_map_is_dark_along_the_diagonal(as_admin, comparison):
    outcome = comparison.outcomes.get(method="auto", similarity="lexical")
    picture = Image.open(BytesIO(as_admin.get(f"/outcomes/{outcome.pk}/heat-map/").content))
    light = np.asarray(picture.convert("L"))
    assert light.diagonal(1).mean() < 150 < 230 < light.diagonal(30).mean()


def test_a_method_is_given_to_a_rubric(as_admin, comparison, draft):
    outcome, rubric = comparison.outcomes.get(method="2opt", similarity="kgramm"), draft.series.rubrics.last()
    page = as_admin.post(f"/outcomes/{outcome.pk}/use/", {"rubric": rubric.pk}, follow=True)
    assert ": Economy” is ordered by 2OPT · KGRAMM" in page.text
    assert list(draft.series.rubrics.values_list("method", "similarity")) == [("auto", "lexical"), ("2opt", "kgramm")]


@pytest.mark.parametrize(
    ("labels", "size", "cause"),
    [("", 3, "No text here"), ("aaaa", 3, "only one"), ("abcd", 3, "single text"), ("aabb", 5, "3 to 4 texts")],
)
def test_what_cannot_be_scored_is_refused(labels, size, cause):
    rows = [row | {"label": labels[index : index + 1]} for index, row in enumerate(DAY)]
    with pytest.raises(Refusal, match=cause):
        compare.start_comparison(corpus_of(rows), **ASKED | {"size": size})
    assert not Comparison.objects.exists()


def test_without_the_extra_the_form_says_how_to_install_it(as_admin, without_semantic):
    url = f"/corpora/{corpus_of(DEMO).pk}/compare/"
    assert "pip install" in as_admin.get(url).text
    assert (
        "pip install"
        in as_admin.post(url, ASKED | {"similarities": ["semantic"]}).context["form"].errors["similarities"][0]
    )
    assert not Comparison.objects.exists()


def test_a_comparison_that_is_cancelled_while_it_runs_stores_nothing(as_admin):
    comparison = compare.start_comparison(corpus_of(DEMO), **ASKED)
    update = jobs.update

    def cancel_then_update(job, **fields):
        as_admin.post(f"/comparisons/{comparison.pk}/delete/")
        update(job, **fields)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(jobs, "update", cancel_then_update)
        run_queued()
    assert not (Comparison.objects.exists() or Outcome.objects.exists() or Job.objects.exists())


def test_detectors_are_scored_on_groups_of_copies(as_admin):
    texts = list({row["label"]: row["text"] for row in DEMO}.values())[:6]
    rows = [{"text": text[:end], "label": str(group)} for group, text in enumerate(texts) for end in (None, 200)]
    asked = {"methods": ["auto", "whole"], "draws": 2, "size": 12}
    url = as_admin.post(f"/corpora/{corpus_of(rows).pk}/compare-copies/", asked).url
    run_queued()
    assert "Whole text" in as_admin.get(url).text
    scores = csv.DictReader(StringIO(as_admin.get(f"{url}csv/").text))
    assert [(row["detector"], float(row["recall"])) for row in scores] == [("auto", 1), ("whole", 0)]
