"""Trains the network of the number check: `python tests/prose_fit.py`. It needs the `fit` extra."""

import io
import random
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from copy import deepcopy
from itertools import chain
from multiprocessing import get_context

import onnx
import torch
from prose_examples import excerpt, of_lesson, of_sample
from prose_network import NEVER, Network, Panel
from prose_samples import SCRIPTS, samples
from tqdm import tqdm

from lossanim.prose import inputs
from lossanim.prose.rules import BESIDE_A_FACT, OF_A_NUMBER
from lossanim.prose.weighing import NETWORK

NETWORKS, EPOCHS, RATE, DECAY, AT_ONCE = 2, 14, 3e-3, 0.15, 4
LESSONS = 240  # bundled ones, each on a random table
UNREAD = 0.1  # the share of words hidden, so that no one word is leaned on
SHORT, SHORT_REPEATS = 50, 6  # in tokens
LEAST_USES = 8  # scripts that have a piece of a word, for it to be known

# The inputs, and which of their axes vary in length.
AXES = {
    "words": {0: "tokens"},
    "places": {0: "numbers"},
    "alone": {1: "numbers"},
    "beside": {1: "numbers", 2: "facts"},
    "groups": {1: "numbers"},
    "facts": {0: "facts"},
    "relations": {0: "facts", 2: "facts"},
    "in_play": {1: "facts"},
}


def vocabulary_of(examples):
    uses = Counter(p for each in examples for p in {*chain(*map(inputs.pieces, each.tokens))})
    known = sorted(piece for piece, count in uses.items() if count >= LEAST_USES)
    return {piece: code for code, piece in enumerate(known, 1)}


def tensors(example, vocabulary, layers):
    varied = {name: each[layers] for name, each in example.varied.items()}
    arrays = inputs.of_text(example.tokens, vocabulary) | example.facts | varied
    given = {name: torch.from_numpy(arrays[name]) for name in AXES}
    given |= {name: given[name].float() for name in ("beside", "in_play")}
    return given, torch.from_numpy(varied["meant"]), torch.from_numpy(varied["weight"])


def loss(network, example, vocabulary):
    count, _, facts = example.varied["meant"].shape
    layers = random.sample(range(count), min(count, 5 if facts < 70 else 2))
    given, meant, weight = tensors(example, vocabulary, layers)
    words = given["words"]
    given["words"] = words * (torch.rand(len(words), 1) > UNREAD) * (torch.rand(words.shape) > 0.05)
    given["words"][given["places"]] = words[given["places"]]
    *earlier, last = (
        ((each.logsumexp(-1) - each.masked_fill(~meant, NEVER).logsumexp(-1)) * weight).sum()
        for each in network(**given)
    )
    return (last + 0.2 * sum(earlier)) / len(layers) / 25


def trained(examples, vocabulary, seed):
    random.seed(seed)
    torch.manual_seed(seed)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    network = Network(len(vocabulary), tensors(examples[0], vocabulary, [0])[0])
    descend(network, examples, vocabulary, EPOCHS, RATE)
    return polished(network, examples, vocabulary)


def polished(network, examples, vocabulary):
    """A text of a sentence or two has few numbers to learn from, so it is met more often."""
    short = [each for each in examples if len(each.tokens) < SHORT]
    other = deepcopy(network)
    descend(other, examples + SHORT_REPEATS * short, vocabulary, 1, RATE / 3)
    for own, others in zip(network.parameters(), other.parameters(), strict=True):
        own.data.lerp_(others.data, 0.5)  # all the way, and long scripts draw more false alarms
    return network.eval()


def descend(network, examples, vocabulary, epochs, rate):
    weights = list(network.train().parameters())
    order = [each for _ in range(epochs) for each in random.sample(examples, len(examples))]
    steps = range(0, len(order), AT_ONCE)
    descent = torch.optim.AdamW(weights, rate, (0.9, 0.99), weight_decay=DECAY, fused=True)
    pace = torch.optim.lr_scheduler.OneCycleLR(
        descent, rate, len(steps), pct_start=0.1, anneal_strategy="linear", cycle_momentum=False
    )
    for step in tqdm(steps, mininterval=10):
        descent.zero_grad()
        sum(loss(network, each, vocabulary) for each in order[step : step + AT_ONCE]).backward()
        torch.nn.utils.clip_grad_norm_(weights, 2, foreach=True)
        descent.step()
        pace.step()


def save(networks, vocabulary, example):
    given, file = tensors(example, vocabulary, [0])[0], io.BytesIO()
    torch.onnx.export(
        Panel(networks).eval(),
        tuple(given.values()),
        file,
        input_names=list(AXES),
        dynamic_axes=AXES,
        dynamo=False,  # the newer exporter fixes an LSTM's length
    )
    model = onnx.load_from_string(file.getvalue())
    notes = {"vocabulary": vocabulary, "rules": OF_A_NUMBER | BESIDE_A_FACT}
    onnx.helper.set_model_props(model, {name: "\n".join(each) for name, each in notes.items()})
    onnx.save(model, NETWORK)


if __name__ == "__main__":
    scripts = list(samples(SCRIPTS / "tuning"))
    excerpts = [excerpt(each) for each in scripts[::3] if "\n\n" in each.text.strip()]
    with ProcessPoolExecutor() as pool:
        examples = [*chain(*pool.map(of_sample, scripts + excerpts, chunksize=8))]
        examples += chain(*pool.map(of_lesson, range(LESSONS)))
    vocabulary = vocabulary_of(examples)

    def train(seed):  # a forked process shares the examples
        return trained(examples, vocabulary, seed)

    with get_context("fork").Pool(NETWORKS) as pool:
        networks = pool.map(train, range(NETWORKS))
    save(networks, vocabulary, examples[0])
