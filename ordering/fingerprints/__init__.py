"""The paper's fingerprints and measures, and a plain detector of copies on each. Digests do not use these."""

from ordering.fingerprints.detectors import detect_copies, fingerprints
from ordering.fingerprints.measures import containment, cosine, hamming, jaccard

__all__ = ["containment", "cosine", "detect_copies", "fingerprints", "hamming", "jaccard"]
