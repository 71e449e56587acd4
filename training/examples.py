"""The labelled findings that the model learns from."""

from pathlib import Path

import msgspec
import yaml

from thrice.topics import catalogue


class Example(msgspec.Struct, frozen=True):
    source: str
    text: str
    kind: str
    path: str | None = None
    title: str = ""


def labelled(corpus: Path) -> list[Example]:
    """The corpus's model-labelled findings, and the catalogue's invented ones."""
    real = msgspec.json.Decoder(Example).decode_lines((corpus / "kinds.jsonl").read_bytes())
    invented = [
        Example("catalogue", text, kind.id)
        for kind in catalogue.load()
        for text in (f"{kind.name}. {kind.guidance}", ", ".join(kind.cues), *kind.examples)
    ]
    more = yaml.safe_load(Path(__file__).with_name("invented-findings.yaml").read_bytes())
    return real + invented + [Example("catalogue", text, kind) for kind, texts in more.items() for text in texts]
