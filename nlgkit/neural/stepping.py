"""A network's optimiser steps, which never wait for the GPU."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Generic

import torch
from torch import Tensor

from nlgkit.neural.network import Item, Network, Options

_LARGEST_GRADIENT = 1.0


class Stepper(Generic[Options, Item]):
    """A step's results stay on the device until they are collected."""

    def __init__(self, network: Network[Options, Item]) -> None:
        self.network, self.parameters = network, list(network.parameters())
        self.optimiser = torch.optim.Adam(self.parameters, network.options.learning_rate, fused=True)
        # torch.manual_seed would also seed every other kind of device, recording a traceback for each.
        self._generators = [torch.default_generator]
        if network.device.type == "cuda":
            self._generators.append(torch.cuda.default_generators[network.device.index])
        self._results: list[Tensor] = []
        self._counts: list[int] = []

    def step(self, batch: Sequence[Item], seed: int, rate: float) -> None:
        for generator in self._generators:
            generator.manual_seed(seed)
        for parameter in self.parameters:
            parameter.grad = None
        if not self.network.training:
            self.network.train()
        total, count = self.network.loss(batch)
        (total / count).backward()
        norm = torch.nn.utils.clip_grad_norm_(self.parameters, _LARGEST_GRADIENT, foreach=True)
        self.optimiser.param_groups[0]["lr"] = rate
        self.optimiser.step()
        self._results += [total.detach().float(), norm]
        self._counts.append(count)

    def collect(self) -> list[tuple[float, int, float]]:
        """The summed loss, the number of predictions and the gradient's norm of each step since the last call."""
        results = torch.stack(self._results).tolist() if self._results else []
        collected = list(zip(results[::2], self._counts, results[1::2], strict=True))
        self._results, self._counts = [], []
        return collected


@contextmanager
def fast_arithmetic(device: torch.device) -> Iterator[None]:
    """TF32 matrix products on CUDA. cuDNN's own layers use them by default."""
    if device.type != "cuda":
        yield
        return
    before = torch.get_float32_matmul_precision()
    torch.set_float32_matmul_precision("high")
    try:
        yield
    finally:
        torch.set_float32_matmul_precision(before)
