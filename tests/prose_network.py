"""The network that tells which fact each number of a script means.

It reads the words, scores each number against each fact, and then looks again a few times in the
light of what it made of the other numbers. Its inputs are those of lossanim.prose.inputs. In
shapes, V is variants of one script, N numbers and F facts. The score for "no fact" is zero.
"""

import torch
from torch import nn
from torch.nn.functional import pad

WORD, NUMBER, PAIR = 64, 96, 48  # the size of the state of each
HEADS, KEY, LOOKS, DROPOUT = 6, 12, 3, 0.3
NEVER = -1e4


class Network(nn.Module):
    def __init__(self, vocabulary_size, example):
        super().__init__()
        size = {name: each.shape[-1] for name, each in example.items()}
        self.drop = nn.Dropout(DROPOUT)
        self.piece = nn.Embedding(vocabulary_size + 1, WORD, padding_idx=0)
        self.piece.weight.data /= 5
        self.read = nn.LSTM(WORD, WORD, 2, batch_first=True, bidirectional=True, dropout=DROPOUT)
        self.wording, self.guess = nn.Linear(2 * WORD, NUMBER), nn.Linear(2 * WORD, size["facts"])
        self.alone = nn.Sequential(
            nn.Linear(size["alone"], NUMBER), nn.ReLU(), nn.Linear(NUMBER, NUMBER)
        )
        self.beside, self.fact = nn.Linear(size["beside"], PAIR), nn.Linear(size["facts"], 3 * PAIR)
        self.spread, self.mix = nn.Linear(NUMBER, 2 * PAIR), nn.Linear(PAIR, PAIR)
        links, relations = _links(example["groups"]).shape[-1], example["relations"].shape[1]
        self.looks = nn.ModuleList(Look(links, relations) for _ in range(LOOKS))
        self.scores = nn.ModuleList(nn.Linear(PAIR, 1) for _ in range(LOOKS + 1))

    def forward(self, words, places, alone, beside, groups, facts, relations, in_play):
        """The scores (V, N, 1 + F) from the words alone, and then after each look."""

        def scored(scores):
            return pad(scores - 3 + NEVER * (1 - in_play[:, None]), (1, 0))

        read = self.drop(self.read(self.drop(self.piece(words).sum(1))[None])[0][0, places])
        numbers = self.wording(read) + self.alone(alone)
        own, asked, asked_later = self.fact(facts).chunk(3, -1)
        shift, question = self.spread(numbers)[:, :, None].chunk(2, -1)
        pairs = self.beside(beside) + own + shift + question * asked
        pairs = pairs + self.mix(pairs.relu())

        links, agrees = _links(groups), beside[..., 0]
        relations = (relations / relations.sum(0).clamp(min=1).sqrt()).flatten(1)
        found = [scored(self.guess(read) @ facts.T), scored(3 * self.scores[0](pairs)[..., 0])]
        for look, score in zip(self.looks, self.scores[1:], strict=True):
            pairs, numbers = look(pairs, numbers, found[-1], agrees, links, relations, asked_later)
            found.append(scored(3 * score(pairs)[..., 0]))
        return found


class Look(nn.Module):
    """Each number hears from the others, and so learns which facts are told, or come next."""

    def __init__(self, links, relations):
        super().__init__()
        self.gather, self.norm = nn.Linear(2 * PAIR + 3, NUMBER), nn.LayerNorm(NUMBER)
        self.in_order = nn.LSTM(NUMBER, NUMBER // 2, batch_first=True, bidirectional=True)
        self.ask, self.link = nn.Linear(NUMBER, 3 * HEADS * KEY), nn.Linear(links, HEADS)
        nn.init.normal_(self.link.weight)
        self.hear, self.spread = nn.Linear(HEADS * KEY, NUMBER), nn.Linear(NUMBER, 3 * PAIR)
        self.related = nn.Linear((HEADS + 4) * relations, PAIR)
        self.keep, self.mix = nn.Linear(PAIR, PAIR), nn.Linear(PAIR, PAIR)

    def forward(self, pairs, numbers, scores, agrees, links, relations, asked):
        variants, count, facts = agrees.shape
        belief = scores.softmax(-1)[..., 1:]
        right, matched = belief * agrees, agrees / (1 + agrees.sum(-1, True))
        seen = (torch.stack([belief, matched], 2) @ pairs).flatten(2)
        sure = torch.stack([belief.sum(-1), right.sum(-1), belief.amax(-1)], -1)
        numbers = self.norm(numbers + self.gather(torch.cat([seen, sure], -1)))
        numbers = numbers + self.in_order(numbers)[0]

        query, key, value = self.ask(numbers).view(variants, count, 3, HEADS, KEY).unbind(2)
        heed = query.transpose(1, 2) @ key.permute(0, 2, 3, 1) / 4
        heed = heed + (self.link(links) + NEVER * links[..., :1]).permute(0, 3, 1, 2)
        heed = pad(heed, (1, 0)).softmax(-1)[..., 1:]
        numbers = numbers + self.hear((heed @ value.transpose(1, 2)).transpose(1, 2).flatten(2))

        before, after = right.cumsum(1) - right, right.sum(1, True) - right.cumsum(1)
        told = torch.stack([before, after, belief.sum(1, True) - belief, belief], 2).clamp(max=1)
        others = torch.cat([(heed @ belief[:, None]).transpose(1, 2), told], 2)
        others = (others @ relations).view(variants, count, -1, facts).transpose(2, 3)
        shift, question, gate = self.spread(numbers)[:, :, None].chunk(3, -1)
        change = self.keep(pairs) + shift + question * asked + self.related(others) * (1 + gate)
        return pairs + self.mix(change.relu()), numbers


def _links(groups):
    """How each number stands to each other (V, N, N, links). The first link is "itself"."""
    places = torch.ones_like(groups[..., 0]).cumsum(1)
    ahead, apart = places[:, None] - places[:, :, None], groups[:, None] - groups[:, :, None]
    near = [ahead == by for by in (0, -3, -2, -1, 1, 2, 3)] + [ahead > 0, ahead.abs() < 8]
    sentences = [apart[..., 0] == by for by in (-1, 1)]
    return torch.cat([torch.stack([*near, *sentences], -1), apart == 0], -1).float()


class Panel(nn.Module):
    """What is shipped: the mean belief (V, N, F) of networks that were trained apart."""

    def __init__(self, networks):
        super().__init__()
        self.networks = nn.ModuleList(networks)

    def forward(self, *given):
        beliefs = [network(*given)[-1].softmax(-1)[..., 1:] for network in self.networks]
        return torch.stack(beliefs).mean(0)
