"""The names of the methods and models, and their limits. Forms and commands read these without loading numba."""

import shlex
import sys
from importlib.util import find_spec

AUTO, LEXICAL, SEMANTIC = "auto", "lexical", "semantic"
METHOD_NAMES = (AUTO, "nn", "2opt", "2opt-tail", "ppp", "ga", "hier", "rank", "kohonen", "spectral")
MODEL_NAMES = (LEXICAL, SEMANTIC, "tfidf", "kgramm", "combined")
MINING_METHODS = (AUTO, "fp-tree", "ward", "fp-tree+ward")
# The size of the paper's largest corpus. The matrix and its working copies then stay under 1 GB.
MOST_TEXTS_IN_MATRIX = 5000
EMBEDDING_MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


class Unavailable(RuntimeError):
    """Semantic similarity cannot run on this computer. The message says what is missing."""


def semantic_is_installed() -> bool:
    return find_spec("sentence_transformers") is not None


def install_command() -> str:
    """It names this very Python, since `make run` installs into an environment that is not on PATH."""
    return f'{shlex.quote(sys.executable)} -m pip install ".[semantic]"'


def can_order(count: int, method: str, model: str) -> bool:
    """All but `auto` on our own two models work on the full matrix of similarities."""
    return count <= MOST_TEXTS_IN_MATRIX or (method == AUTO and model in (LEXICAL, SEMANTIC))
