"""The speech spotter's scores for its own training matches, as if it had never heard them."""

from pathlib import Path

import numpy as np
import onnx
import onnxruntime

from touchline.languages import language_file
from touchline.match.clock import Periods
from touchline.perception.speech.spotter import with_pace
from touchline.perception.speech.words import Listener, period_signs, steps_of
from touchline.perception.spotter import SPEECH_BRANCH, speech_weights
from touchline.training.spotting_corpus import read_halves
from touchline.training.word_counts import WordCounter, vocabulary_of


def unheard_speech(corpus: Path) -> dict[tuple[str, int], np.ndarray]:
    """By match and period. Each is scored by the one network, and the word counts, that left it out."""
    model = onnx.load(speech_weights(None) / SPEECH_BRANCH)
    members = [node for node in model.graph.node if node.op_type == "Concat"][-1].input
    model.graph.output.extend(onnx.ValueInfoProto(name=name) for name in members)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(model.SerializeToString(), options)
    halves = read_halves(corpus, "train")
    matches = sorted({half.match for half in halves})
    listener = Listener(vocabulary_of(halves), language_file("spotting_cues"))
    pairs = [(half, listener.hear(half.utterances, steps_of(half.utterances))) for half in halves]
    counter = WordCounter.of([heard for _, heard in pairs], len(listener.vocabulary))
    folds = [
        [pair for pair in pairs if matches.index(pair[0].match) % len(members) == fold]
        for fold in range(len(members))
    ]
    counts = [counter.count(fold) for fold in folds]
    found = {}
    for member, fold, own in zip(members, folds, counts, strict=True):
        associations = counter.associations(np.sum(counts, axis=0) - own)
        for half, heard in fold:
            clock = period_signs(half.period, len(heard.signs), Periods().half_ms)
            signs = np.hstack([clock, heard.signs, associations.signs(heard)])
            scores = session.run([member], {"signs": signs[None]})[0]
            found[half.match, half.period] = with_pace(scores.reshape(len(signs), -1), heard)
    return found
