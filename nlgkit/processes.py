"""Running as one of several processes, as torchrun starts them. A lone process never imports torch here."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self

import attrs


@attrs.frozen
class Group:
    """The processes of one run. They exchange bytes, since torch's collectives for objects would unpickle."""

    rank: int = 0
    size: int = 1
    local_rank: int = 0

    @classmethod
    def current(cls) -> Self:
        names = ("RANK", "WORLD_SIZE", "LOCAL_RANK")
        if "MASTER_ADDR" not in os.environ or not all(os.environ.get(name, "").isdecimal() for name in names):
            return cls()
        return cls(*(int(os.environ[name]) for name in names))

    @property
    def leads(self) -> bool:
        return self.rank == 0

    @contextmanager
    def joined(self) -> Iterator[Self]:
        """Meet the other processes, unless the caller has already."""
        if self.size == 1:
            yield self
            return
        import torch
        import torch.distributed as dist

        if dist.is_initialized():
            yield self
            return
        dist.init_process_group("cpu:gloo,cuda:nccl" if torch.cuda.is_available() else "gloo")
        try:
            yield self
        finally:
            dist.destroy_process_group()

    def gather(self, content: bytes) -> list[bytes]:
        """Every process's content, by rank, for every process."""
        if self.size == 1:
            return [content]
        import torch
        import torch.distributed as dist

        lengths = [torch.zeros(1, dtype=torch.long) for _ in range(self.size)]
        dist.all_gather(lengths, torch.tensor([len(content)]))
        longest = 1 + max(map(int, lengths))
        parts = [torch.empty(longest, dtype=torch.uint8) for _ in lengths]
        dist.all_gather(parts, torch.frombuffer(bytearray(content.ljust(longest)), dtype=torch.uint8))
        return [part[: int(length)].numpy().tobytes() for part, length in zip(parts, lengths, strict=True)]
