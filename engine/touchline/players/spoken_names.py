"""The names spoken around each event, as the network's input."""

import numpy as np

from touchline.players.situation import Situation
from touchline.players.transcript_words import LINKS, TOPICS, Talk

MOST_MENTIONS = 28
_REACH_S = 60
_OFFSETS_S = np.array([-45, -30, -20, -13, -8, -4, -1, 2, 5, 9, 14, 20, 30, 45])
_OWN_TOPICS = {
    "goal": "goal", "own_goal": "goal", "shot": "shot miss header", "corner": "corner",
    "free_kick": "free_kick", "penalty": "penalty", "foul": "foul", "yellow_card": "card",
    "second_yellow": "card", "red_card": "card",
    "offside": "offside", "cross": "cross", "pass": "pass", "clearance": "defend", "save": "save",
    "injury": "injury", "tackle": "foul", "interception": "defend", "block": "defend",
}  # fmt: skip
_RESULT_TOPICS = {
    "saved": "save", "claimed": "save", "cleared": "defend", "blocked": "defend", "intercepted": "defend",
    "off_target": "miss", "woodwork": "miss", "head": "header", "corner": "corner", "free_kick": "free_kick",
    "cross": "cross", "penalty": "penalty",
}  # fmt: skip


def bumps(values: np.ndarray, centres: np.ndarray) -> np.ndarray:
    """A soft one-hot code, with each bump as wide as the gaps beside it."""
    return np.exp(-0.5 * ((values[..., None] - centres) / (0.7 * np.gradient(centres))) ** 2)


def nearby(situation: Situation) -> tuple[np.ndarray, np.ndarray]:
    """Events by MOST_MENTIONS: indexes of the mentions nearest each event, and which of them are in reach."""
    at = situation.talk.word_s[situation.talk.first]
    index = np.searchsorted(at, situation.seconds)[:, None] + np.arange(MOST_MENTIONS) - MOST_MENTIONS // 2
    real = (index >= 0) & (index < len(at))
    index = np.where(real, index, len(at))
    return index, real & (np.abs(_padded(at)[index] - situation.seconds[:, None]) <= _REACH_S)


def mention_inputs(situation: Situation) -> dict[str, np.ndarray]:
    talk = situation.talk
    index, real = nearby(situation)
    at = _padded(talk.word_s[talk.first])[index]
    own, result = _topics_of(situation)
    before, after, timed = (_padded(near)[index] for near in _topic_nearness(talk))
    slots = np.arange(MOST_MENTIONS) - MOST_MENTIONS // 2
    spoken_s, spoken = _spoken_time(situation, own)
    parts = [
        bumps(at - situation.seconds[:, None], _OFFSETS_S),
        bumps(at - spoken_s[:, None], np.array([-12, -6, -2.5, 0, 2.5, 6, 12])) * spoken[:, None, None],
        np.broadcast_to(slots[:, None] == np.arange(-2, 2), (*index.shape, 4)),
        _padded(_wording(talk, situation.sides))[index],
        before,
        after,
        *(
            (near * topics[:, None]).max(-1, keepdims=True)
            for near in (before, after, timed)
            for topics in (own, result)
        ),
    ]
    whose = _padded(talk.whose)[index] * real[..., None]
    # A name that two share belongs to the one on the pitch.
    whose[..., :-2] *= np.array([[0.05 + s.playing for s in row] for row in situation.standings])[:, None]
    whose /= np.maximum(whose.sum(-1, keepdims=True), 1e-6)
    return {"mentions": np.concatenate(parts, -1, dtype=np.float32), "whose": whose}


def talk_around(situation: Situation) -> np.ndarray:
    """For each event: how much is said near it, and how well the match's times agree with its speech."""
    talk, seconds = situation.talk, situation.seconds
    counts = [
        np.log1p(np.searchsorted(times, seconds + reach) - np.searchsorted(times, seconds - reach)) / scale
        for times, scale in ((talk.word_s, 4), (talk.word_s[talk.first], 2))
        for reach in (8, 40)
    ]
    own, _ = _topics_of(situation)
    spoken_s, spoken = _spoken_time(situation, own)
    late = (spoken_s - seconds)[spoken]
    # Live text runs 17 s off on average, while a user's marks are exact.
    timing = [(np.sum((late > low) & (late < high)) - share * len(late)) / (len(late) + 10) * 4
              for low, high, share in ((-1, 6, 0.3), (-4, 12, 0.55), (-40, -8, 0.2))]  # fmt: skip
    return np.column_stack([*counts, spoken, *(np.full(len(seconds), value) for value in timing)])


def talk_about(situation: Situation) -> np.ndarray:
    """Events by players: how often each is named all match, and how often beside this kind of event."""
    talk = situation.talk
    own, _ = _topics_of(situation)
    before, after, _ = _topic_nearness(talk)
    whose = talk.whose[:, :-2]
    total = whose.sum(0)
    by_topic = own @ (np.maximum(before, after).T @ whose)
    usual = by_topic.sum(1, keepdims=True) * total / max(total.sum(), 1)
    team = situation.sides @ (total @ situation.sides)
    columns = [
        np.log((total + 2) / (total.sum() / 24 + 2)),
        np.log((total + 2) / (team / 12 + 2)),
        2 * np.log((team + 20) / (total.sum() / 2 + 20)),
        np.log((by_topic + 0.5) / (usual + 0.5)),
        np.log1p(by_topic),
    ]
    return np.stack(np.broadcast_arrays(*columns), -1)


def _padded(rows: np.ndarray) -> np.ndarray:
    return np.concatenate([rows, np.zeros((1, *rows.shape[1:]), rows.dtype)])


def _topics_of(situation: Situation) -> tuple[np.ndarray, np.ndarray]:
    """Events by TOPICS: those of its type, and those of its details."""
    own = [_OWN_TOPICS.get(moment.type or "", "").split() for moment in situation.asked]
    result = [{_RESULT_TOPICS.get(v) for k, v in m.facts.items() if k != "type"} for m in situation.asked]
    first, second = (
        np.array([[t in row for t in TOPICS] for row in rows], np.float32) for rows in (own, result)
    )
    return first, second


def _spoken_time(situation: Situation, own: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """When each event's kind is called by name, and whether it is."""
    talk, found = situation.talk, np.full(len(own), np.inf)
    for topic in np.flatnonzero(own.any(0)):
        if len(times := talk.word_s[talk.topics == topic]):
            late = _neighbours(times, situation.seconds + 2) - situation.seconds
            nearest = np.where(np.abs(late[0] - 2) < np.abs(late[1] - 2), *late)
            found = np.where((own[:, topic] > 0) & (np.abs(nearest - 2) < np.abs(found - 2)), nearest, found)
    spoken = np.abs(found) <= 40
    return situation.seconds + np.where(spoken, found, 0), spoken


def _neighbours(ordered: np.ndarray, values: np.ndarray) -> np.ndarray:
    """The item before and the item after each value; infinite where there is none."""
    padded = np.concatenate([[-np.inf], ordered, [np.inf]])
    index = np.searchsorted(ordered, values)
    return np.stack([padded[index], padded[index + 1]])


def _topic_nearness(talk: Talk) -> np.ndarray:
    """Mentions by TOPICS, three times: nearness in words to one before and one after, and in seconds."""
    near = np.zeros((3, len(talk.first), len(TOPICS)), np.float32)
    at, order = talk.word_s[talk.first], np.arange(len(talk.first))
    for topic in range(len(TOPICS)):
        words = np.flatnonzero(talk.topics == topic)
        earlier, later = _neighbours(words, talk.first)
        # Another name in between takes most of the word's meaning.
        between = order - np.searchsorted(talk.first, earlier), np.searchsorted(talk.first, later) - order - 1
        near[0, :, topic] = np.exp(-(talk.first - earlier - 1) / 7) * 0.4 ** between[0]
        near[1, :, topic] = np.exp(-np.abs(later - talk.last - 1) / 7) * 0.4 ** np.maximum(between[1], 0)
        near[2, :, topic] = np.exp(-np.abs(_neighbours(talk.word_s[words], at) - at).min(0) / 5)
    return near


def _wording(talk: Talk, sides: np.ndarray) -> np.ndarray:
    """For each mention: its spelling, the words beside it, and how it follows the mentions around it."""
    at, links = talk.word_s[talk.first], np.append(talk.links, -1)
    team = talk.whose[:, :-2] @ sides + talk.whose[:, -2:]
    lengths = np.bincount(talk.said_in)[talk.said_in[talk.first]]
    columns = [5 * (talk.quality - 0.9), talk.quality > 0.97, talk.last - talk.first, np.log(lengths) - 2]
    columns.append(talk.whose[:, -2:].sum(1))
    for step in (1, -1):
        columns += [
            np.exp(-np.abs(at - np.roll(at, step)) / 3),
            np.exp(-np.abs(talk.first - np.roll(talk.first, step)) / 6),
            (talk.whose * np.roll(talk.whose, step, 0)).sum(1),
            (team * np.roll(team, step, 0)).sum(1),
        ]
    beside = [links[words][:, None] == np.arange(len(LINKS)) for words in (talk.first - 1, talk.last + 1)]
    return np.column_stack([*columns, *beside])
