"""What the trainer asks of a network, and how a network is saved and loaded. Nothing is ever unpickled."""

import hashlib
from collections.abc import Mapping, Sequence
from typing import Any, Generic, Self, TypeVar

import safetensors.torch
import torch
from torch import Tensor, nn

from nlgkit.errors import ConfigError
from nlgkit.neural.card import CARD, WEIGHTS, ModelCard
from nlgkit.neural.component import Neural
from nlgkit.values import Example

Options = TypeVar("Options", bound=Neural)
Item = TypeVar("Item")


class Network(nn.Module, Generic[Options, Item]):
    """The network of a `Neural` component. An `Item` is an example as arrays."""

    def __init__(self, options: Options, vocabularies: Mapping[str, Sequence[str]]) -> None:
        super().__init__()
        self.options, self.vocabularies = options, vocabularies

    @classmethod
    def count(cls, options: Options, examples: Sequence[Example]) -> dict[str, list[str]]:
        """The vocabularies for a new network."""
        raise NotImplementedError

    def tensorise(self, example: Example) -> Item | None:
        """Called once for each example. None leaves out one with nothing to learn from."""
        raise NotImplementedError

    def size(self, item: Item) -> int:
        """Items of like size are batched together."""
        raise NotImplementedError

    def loss(self, items: Sequence[Item]) -> tuple[Tensor, int]:
        """A batch's summed loss, and how many predictions it is the sum of."""
        raise NotImplementedError

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    @classmethod
    def load(cls, options: Options) -> Self:
        """The network saved in `options.model`, ready to run."""
        if options.model is None:
            raise ConfigError(f'the {options.kind} "{options.name}" has no model. Make one with nlgkit train.')
        card, path = ModelCard.read(options.model), options.model / WEIGHTS
        try:
            content = path.read_bytes()
        except OSError as error:
            raise ConfigError(f"{path}: cannot be read: {error.strerror}.") from error
        if hashlib.sha256(content).hexdigest() != card.weights_sha256:
            raise ConfigError(f"{path}: damaged, cut short, or not the weights that {CARD} describes.")
        try:
            with torch.random.fork_rng(devices=[]):
                network = cls(options, card.vocabularies)
            network.load_state_dict(safetensors.torch.load(content))
        except (RuntimeError, KeyError, TypeError, safetensors.SafetensorError) as error:
            raise ConfigError(f"{path}: does not fit the options and vocabularies in {CARD}.") from error
        return network.to(device_named(options.context.device)).eval().requires_grad_(False)


def half_precision(weights: Mapping[str, Any]) -> bytes:
    return safetensors.torch.save({name: tensor.to("cpu", torch.float16) for name, tensor in weights.items()})


def device_named(name: str) -> torch.device:
    if name == "auto":
        return torch.device("cuda" if torch.cuda.is_available() else "cpu")
    try:
        device = torch.device(name)
    except RuntimeError:
        device = None
    if device is None or device.type not in ("cpu", "cuda"):
        raise ConfigError(f'device: "{name}" is not auto, cpu, cuda or cuda:N.')
    if device.type == "cuda" and (device.index or 0) >= torch.cuda.device_count():
        raise ConfigError(f'device: torch finds no "{name}" on this machine. Use cpu or auto.')
    return device
