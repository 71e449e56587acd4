"""A sentence encoder, fine-tuned to tell the kinds apart. It is too large to ship, so the student imitates it."""

import random
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch.nn import functional
from transformers import AutoModel, AutoTokenizer

from thrice.topics import words
from thrice.topics.scoring.arrays import unit
from training.examples import Example
from training.lessons import Lessons

BASE = "sentence-transformers/all-MiniLM-L6-v2"
# None of these is scored, so one teacher serves every run of the quality benchmark.
SOURCES = {"mixed-people", "martian", "formats", "catalogue"}
PEOPLE = "mixed-people"  # Read once. The rest are fewer, and are read twice.
FROZEN_LAYERS = 2
BATCH = 32
TOKENS = 64
SHARPNESS = 20


class Encoder:
    def __init__(self, name: str | Path) -> None:
        self.tokenizer, self.network = AutoTokenizer.from_pretrained(name), AutoModel.from_pretrained(name)

    def vectors(self, texts: Sequence[str]) -> torch.Tensor:
        tokens = self.tokenizer(list(texts), padding=True, truncation=True, max_length=TOKENS, return_tensors="pt")
        states = self.network(**tokens).last_hidden_state
        return functional.normalize((states * tokens["attention_mask"][..., None]).sum(1))

    @torch.no_grad()
    def encode(self, texts: Sequence[str]) -> np.ndarray:
        self.network.eval()
        vectors = np.empty((len(texts), self.network.config.hidden_size), np.float32)
        for rows in self.batches(texts, 128):
            vectors[rows] = self.vectors([texts[row] for row in rows]).numpy()
        return vectors

    def batches(self, texts: Sequence[str], size: int) -> list[list[int]]:
        """Texts of one length go together, so that little work is spent on padding."""
        lengths = [len(ids) for ids in self.tokenizer(list(texts), truncation=True, max_length=TOKENS)["input_ids"]]
        order = sorted(range(len(texts)), key=lambda row: (lengths[row], random.random()))
        return [order[start : start + size] for start in range(0, len(order), size)]


def shown(example: Example) -> str:
    return f"{(example.path or '').rpartition('/')[2]} {example.text}".strip()


def fine_tune(examples: Sequence[Example], folder: Path) -> None:
    random.seed(0)
    torch.manual_seed(0)
    examples = [example for example in examples if example.source in SOURCES]
    texts = [shown(example) for example in examples]
    kinds, labels = np.unique([example.kind for example in examples], return_inverse=True)
    encoder = Encoder(BASE)
    # Each kind starts where a few of its examples already are. A random start would take epochs to undo.
    few = [np.flatnonzero(labels == n)[-8:] for n in range(len(kinds))]
    starts = torch.from_numpy(np.stack([encoder.encode([texts[row] for row in rows]).mean(0) for rows in few]))
    centres = torch.nn.Parameter(functional.normalize(starts - starts.mean(0)))

    for part in (encoder.network.embeddings, *encoder.network.encoder.layer[:FROZEN_LAYERS]):
        part.requires_grad_(False)
    readings = [row for row, example in enumerate(examples) for _ in range(1 if example.source == PEOPLE else 2)]
    batches = [[readings[n] for n in batch] for batch in encoder.batches([texts[row] for row in readings], BATCH)]
    random.shuffle(batches)
    optimiser = torch.optim.AdamW([{"params": encoder.network.encoder.parameters()}, {"params": [centres]}], fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, [2e-4, 2e-3], len(batches), pct_start=0.08, anneal_strategy="linear", cycle_momentum=False
    )
    for step, rows in enumerate(batches):
        logits = SHARPNESS * encoder.vectors([texts[row] for row in rows]) @ functional.normalize(centres).T
        loss = functional.cross_entropy(logits, torch.from_numpy(labels[rows]), label_smoothing=0.05)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        if step % 25 == 0:
            print(f"teacher: step {step} of {len(batches)}, loss {loss.item():.2f}", flush=True)
    encoder.network.save_pretrained(folder)
    encoder.tokenizer.save_pretrained(folder)


def teach(examples: list[Example], folder: Path) -> Lessons:
    encoder = Encoder(folder)
    known = vocabulary(examples, encoder)
    return Lessons(examples, encoder.encode([shown(each) for each in examples]), known, word_vectors(known, encoder))


def vocabulary(examples: Sequence[Example], encoder: Encoder) -> list[str]:
    """The commonest word of each stem: those of the teacher's examples, and then those of English at large."""
    texts = (example.text for example in examples if example.source in SOURCES)
    uses = Counter(word for text in texts for word in sorted({w for c in words.chunks(text) for w in words.parts(c)}))
    tokens = encoder.tokenizer.get_vocab()
    by_stem: dict[str, str] = {}
    for word in [*(word for word, count in uses.most_common() if count > 1), *sorted(tokens, key=tokens.get)]:
        if word.isascii() and word.isalpha() and len(word) > 1:
            by_stem.setdefault(words.stem(word), word)
    return list(by_stem.values())


def word_vectors(known: list[str], encoder: Encoder) -> np.ndarray:
    """Each word as it enters the teacher, beside what the teacher makes of it."""
    table = encoder.network.embeddings.word_embeddings.weight.detach().numpy()
    entering = [table[ids].sum(axis=0) for ids in encoder.tokenizer(known, add_special_tokens=False)["input_ids"]]
    return np.hstack([encoder.encode(known), unit(np.stack(entering))])
