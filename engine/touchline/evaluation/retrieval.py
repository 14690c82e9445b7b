"""Recall@K on SN-Long, beside the baselines."""

from collections.abc import Callable, Sequence

import numpy as np
from sklearn.linear_model import LogisticRegression

from touchline.evaluation.text_scores import Scores, percent
from touchline.links.retriever import LinkRanker
from touchline.training.queries import Query

Ranking = Callable[[Query], Sequence[int]]


def recall(queries: Sequence[Query], ranking: Ranking) -> Scores:
    """A hit is any related event in the top K. A query with no related candidate counts as a miss."""
    ranked = [ranking(query) if query.earlier else [] for query in queries]
    return {
        f"R@{k}": percent(
            sum(bool(query.related & set(order[:k])) for query, order in zip(queries, ranked, strict=True)),
            len(queries),
        )
        for k in (1, 3, 5)
    }


def compare(training: Sequence[Query], test: Sequence[Query], ranker: LinkRanker) -> dict[str, Scores]:
    usable = [query for query in training if query.earlier]
    labels = [index in query.related for query in usable for index in range(len(query.earlier))]
    logistic = LogisticRegression(max_iter=1000).fit(
        np.concatenate([_type_team_time(q) for q in usable]), labels
    )
    rankings: dict[str, Ranking] = {
        "retriever": lambda query: ranker.rank(query.memory, query.earlier),
        "logistic": lambda query: np.argsort(-logistic.decision_function(_type_team_time(query))).tolist(),
        "most recent": lambda query: range(len(query.earlier))[::-1],
    }
    return {name: {"queries": len(test), **recall(test, ranking)} for name, ranking in rankings.items()}


def _type_team_time(query: Query) -> np.ndarray:
    facts = query.memory.facts
    return np.array([
        [
            *(name in facts and facts[name] == other.facts.get(name) for name in ("type", "team")),
            bool(query.memory.groups & other.groups),
            np.log1p((query.memory.ms - other.ms) / 1000),
        ]
        for other in query.earlier
    ])  # fmt: skip
