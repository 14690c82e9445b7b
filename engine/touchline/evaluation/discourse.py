"""What share of a commentary describes, explains and comments, and how it hangs together."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from touchline.commentary.points import topic_of
from touchline.languages.en.live_text import sentences
from touchline.match.report import Report

_CONNECTIVES = re.compile(
    r"\b(?:because|so|since|therefore|as a result|if|although|though|but|while|after|following|having|which"
    r" means|that (?:makes|leaves))\b",
    re.IGNORECASE,
)
_COMMENTS = (
    "welcome", "half_le", "won", "drawn", "spell", "against_the_run", "could_have", "lifeline",
    "pulling_away", "late_goal", "booked_early",
)  # fmt: skip
"""How the topics begin that weigh the match up, rather than adding a fact."""
_PRONOUNS = re.compile(r"^(?:that|this|it)\b|\b(?:he|she|his|her|him|they|their|them)\b", re.IGNORECASE)


def discourse(reports: Sequence[Report]) -> dict[str, float]:
    """Shares are of words, by the part of the line that a sentence was written as."""
    from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

    words: Counter[str] = Counter()
    texts, overlaps = [], []
    for report in reports:
        own, told = _words(report), [s for e in report.counted for s in sentences(e.commentary or "") if s]
        words.update(own)
        overlaps += [bool(_PRONOUNS.search(b) or _names(a) & _names(b)) for a, b in pairwise(told)]
        texts += told
    analyser = SentimentIntensityAnalyzer()
    return {
        **{part: words[part] / words.total() for part in ("description", "explanation", "comment")},
        "connectives per 1,000 words": 1000
        * sum(len(_CONNECTIVES.findall(t)) for t in texts)
        / words.total(),
        "anaphor overlap": sum(overlaps) / len(overlaps),
        "sentiment": sum(analyser.polarity_scores(text)["compound"] for text in texts) / len(texts),
    }


def _words(report: Report) -> Counter[str]:
    words: Counter[str] = Counter()
    for line in filter(None, (entry.generated for entry in report.counted)):
        words["description"] += sum(len(s.text.split()) for s in (*line.build_up, line.description))
        for sentence in filter(None, (line.context, *line.preface, *line.remarks, *line.summary)):
            words["comment" if topic_of(sentence).startswith(_COMMENTS) else "explanation"] += len(
                sentence.text.split()
            )
    return words


def _names(sentence: str) -> set[str]:
    return {word for word in re.findall(r"\w+", sentence) if word[0].isupper()} - {
        "The",
        "A",
        "An",
        "It",
        "That",
    }
