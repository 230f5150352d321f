import numpy as np
import pytest
from scipy.cluster.hierarchy import linkage
from scipy.sparse import csr_array
from scipy.spatial.distance import squareform

from ordering.linkage import agglomerate


@pytest.mark.parametrize("seed", range(5))
def test_merges_are_those_of_dense_average_linkage(seed):
    random = np.random.default_rng(seed)
    similarity = random.random(435) * (random.random(435) < 0.3)
    merges = agglomerate(csr_array(squareform(similarity)), np.ones(30))
    expected = [1 - height for height in linkage(1 - similarity, "average")[:, 2] if height < 1 - 1e-12]
    assert sorted(merge.strength for merge in merges) == pytest.approx(sorted(expected))
