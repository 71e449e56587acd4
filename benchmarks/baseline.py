"""What the topic benchmarks compare with: scikit-learn's TF-IDF, then average linkage on cosine distance.

    python benchmarks/baseline.py TEXTS.json

Given a JSON list of texts, it prints the number of groups.
"""

import json
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from sklearn.cluster import AgglomerativeClustering
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics.pairwise import cosine_distances


def groupings(texts: Sequence[str], cuts: Sequence[float]) -> Iterator[list[int]]:
    """A label for each text, at each cut."""
    # metric="cosine" gives the same groups, but needs a dense matrix and is far slower.
    distances = cosine_distances(TfidfVectorizer(stop_words="english", sublinear_tf=True).fit_transform(texts))
    for cut in cuts:
        model = AgglomerativeClustering(None, metric="precomputed", linkage="average", distance_threshold=cut)
        yield model.fit_predict(distances).tolist()


if __name__ == "__main__":
    [labels] = groupings(json.loads(Path(sys.argv[1]).read_text(encoding="utf-8")), [0.9])
    print(len(set(labels)))
