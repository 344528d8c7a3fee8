"""model.json: everything about a trained model but its weights."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self

import attrs

from nlgkit.errors import ConfigError
from nlgkit.files import write_file
from nlgkit.options import check_version, structure

VERSION = 1
CARD, WEIGHTS = "model.json", "weights.safetensors"


@attrs.frozen
class ModelCard:
    """`options` are those that training fixed. `data` is a fingerprint of the training examples."""

    version: int
    component: str
    domain: str
    options: Mapping[str, Any]
    seed: int
    data: str
    examples: int
    training: Mapping[str, Any]
    weights_sha256: str
    vocabularies: Mapping[str, Any]

    @classmethod
    def read(cls, folder: Path) -> Self:
        path = folder / CARD
        try:
            data = json.loads(path.read_bytes())
        except OSError as error:
            raise ConfigError(f"{folder}: not a model folder: {CARD} cannot be read: {error.strerror}.") from error
        except (ValueError, RecursionError) as error:
            raise ConfigError(f"{path}: damaged or cut short: {error}.") from error
        check_version(data if isinstance(data, dict) else {}, VERSION, path)
        return structure(data, cls, path)

    def write(self, folder: Path) -> None:
        write_file(folder / CARD, json.dumps(attrs.asdict(self), ensure_ascii=False, indent=1) + "\n")
