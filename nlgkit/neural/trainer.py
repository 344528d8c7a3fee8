"""The one trainer of all networks."""

import hashlib
import json
import math
import random
import signal
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, Generic

import torch

from nlgkit.component import Training
from nlgkit.errors import InputError, NlgkitError, note
from nlgkit.files import write_file
from nlgkit.neural import card
from nlgkit.neural.checkpoint import CHECKPOINT, RunState
from nlgkit.neural.network import Item, Network, Options, device_named, half_precision
from nlgkit.neural.stepping import Stepper, fast_arithmetic
from nlgkit.progress import progress

METRICS = "metrics.jsonl"
_CHECKPOINT_SECONDS = 60
_WARM_UP_STEPS = 30
_LAST_RATE = 0.03
_STEPS_AHEAD = 25


def train(kind: type[Network[Options, Item]], options: Options, job: Training) -> Mapping[str, Any]:
    """Train a new network, save its best weights in `job.folder`, and return the options that select them."""
    device = device_named(options.context.device)
    with torch.random.fork_rng(devices=[device] if device.type == "cuda" else []), fast_arithmetic(device):
        torch.manual_seed(options.seed)
        network = kind(options, kind.count(options, job.examples)).to(device)
        _Run(network, job).fit()
    return {"model": job.folder}


class _Run(Generic[Options, Item]):
    """A step's batch and dropout follow from the seed and the step's number, so resuming needs no random state."""

    def __init__(self, network: Network[Options, Item], job: Training) -> None:
        self.network, self.job, self.options = network, job, network.options
        self.items, self.valid = (
            [item for example in examples if (item := network.tensorise(example)) is not None]
            for examples in (job.examples, job.valid)
        )
        self.title = f'{self.options.kind} "{self.options.name}"'
        if not self.items or not self.valid:
            raise InputError(f"the {self.title} finds nothing to learn: no text has a value of its table in it.")
        self.valid.sort(key=network.size)
        self.epoch_steps = math.ceil(len(self.items) / self.options.batch_size)
        self.stepper = Stepper(network)
        self.optimiser, self.ahead = self.stepper.optimiser, _STEPS_AHEAD if network.device.type == "cuda" else 1
        self.checkpoint = job.folder / CHECKPOINT
        identity = {
            "the component": self.options.name,
            "the data's fingerprint": job.fingerprint,
            "the vocabulary's fingerprint": hashlib.sha256(json.dumps(network.vocabularies).encode()).hexdigest()[:16],
            "seed": self.options.seed,
            "batch_size": self.options.batch_size,
            **self.options.trained_options,
        }
        if job.resume and self.checkpoint.exists():
            self.state = RunState.load(self.checkpoint, identity, network, self.optimiser)
            note(f"{self.title}: resuming at step {self.state.step}")
        else:
            self.checkpoint.unlink(missing_ok=True)
            self.state = RunState(identity)

    def fit(self) -> None:
        state = self.state
        started, saved = time.monotonic() - state.seconds, state.seconds
        with progress(self.title, bounded=True) as show, _deferred_interrupt() as interrupted:
            for batch in self._batches():
                if self._share_done() >= 1 and state.step:
                    break
                self._step(batch)
                state.seconds = time.monotonic() - started
                if state.step % self.ahead == 0:
                    self._collect()
                    show(self._share_done(), f"epoch {state.step / self.epoch_steps:.1f}")
                if state.step % self.epoch_steps == 0:
                    self._validate()
                if interrupted.is_set() or state.seconds - saved > _CHECKPOINT_SECONDS:
                    self._collect()
                    state.save(self.checkpoint, self.network, self.optimiser)
                    saved = state.seconds
                if interrupted.is_set():
                    note(f"{self.title}: saved at step {state.step}. Go on with --resume.")
                    raise KeyboardInterrupt
            self._collect()
            if state.loss_count:
                self._validate()
        self._save_model()
        state.clock_start = state.seconds
        state.save(self.checkpoint, self.network, self.optimiser)

    def _share_done(self) -> float:
        share = self.state.step / (self.options.epochs * self.epoch_steps)
        if self.job.minutes is None:
            return share
        return max(share, (self.state.seconds - self.state.clock_start) / (60 * self.job.minutes))

    def _batches(self) -> Iterator[list[Item]]:
        first_epoch, skipped = divmod(self.state.step, self.epoch_steps)
        for epoch in range(first_epoch, self.options.epochs):
            chance = random.Random(f"{self.options.seed} {epoch}")
            jittered = sorted(self.items, key=lambda item: self.network.size(item) * chance.uniform(0.9, 1.1))
            batches = _chunks(jittered, self.options.batch_size)
            chance.shuffle(batches)
            yield from batches[skipped if epoch == first_epoch else 0 :]

    def _step(self, batch: Sequence[Item]) -> None:
        state, began = self.state, time.perf_counter()
        warmth = min(1.0, (state.step + 1) / _WARM_UP_STEPS)
        rate = self.options.learning_rate * warmth * max(_LAST_RATE, 1 - self._share_done())
        self.stepper.step(batch, self.options.seed * 1_000_003 + state.step + 1, rate)
        state.step += 1
        state.step_seconds += time.perf_counter() - began

    def _collect(self) -> None:
        state, began = self.state, time.perf_counter()
        results = self.stepper.collect()
        state.step_seconds += time.perf_counter() - began
        for step, (total, count, norm) in enumerate(results, state.step - len(results) + 1):
            if not math.isfinite(total + norm):
                problem = f"the loss is not a number at step {step}. The last good checkpoint, if any, is kept."
                raise NlgkitError(f"{self.title}: {problem} Try a lower learning_rate, with --resume.")
            state.loss_sum += total
            state.loss_count += count
            state.predictions += count

    @torch.no_grad()
    def _validate(self) -> None:
        self._collect()
        state = self.state
        losses = [self.network.eval().loss(batch) for batch in _chunks(self.valid, 2 * self.options.batch_size)]
        loss = sum(total.item() for total, _ in losses) / sum(count for _, count in losses)
        if best := state.best_loss is None or loss < state.best_loss:
            state.best_loss = loss
            state.best_weights = {name: tensor.clone() for name, tensor in self.network.state_dict().items()}
        entry = {
            "epoch": round(state.step / self.epoch_steps, 2),
            "step": state.step,
            "seconds": round(state.seconds, 1),
            "predictions": state.predictions,
            "step_seconds": round(state.step_seconds, 4),
            "train_loss": round(state.loss_sum / state.loss_count, 4),
            "valid_loss": round(loss, 4),
            "best": best,
        }
        state.log.append(entry)
        state.loss_sum, state.loss_count = 0.0, 0
        write_file(self.job.folder / METRICS, "".join(json.dumps(line) + "\n" for line in state.log))
        note(
            f"{self.title}: epoch {entry['epoch']:g}, {state.seconds / 60:.1f} min, "
            f"loss {entry['train_loss']:.3f}, on valid {loss:.3f}{' (best)' if best else ''}"
        )

    def _save_model(self) -> None:
        state, weights = self.state, half_precision(self.state.best_weights)
        write_file(self.job.folder / card.WEIGHTS, weights)
        training = {
            "seconds": round(state.seconds),
            "epochs": round(state.step / self.epoch_steps, 2),
            "predictions": state.predictions,
            "step_seconds": round(state.step_seconds, 4),
            "valid_loss": state.best_loss,
            "parameters": sum(parameter.numel() for parameter in self.network.parameters()),
            "device": self.network.device.type,
            "threads": torch.get_num_threads(),
        }
        card.ModelCard(
            version=card.VERSION,
            component=self.options.name,
            domain=getattr(self.options.domain, "name", ""),
            options=self.options.trained_options,
            seed=self.options.seed,
            data=self.job.fingerprint,
            examples=len(self.job.examples),
            training=training,
            weights_sha256=hashlib.sha256(weights).hexdigest(),
            vocabularies=self.network.vocabularies,
        ).write(self.job.folder)


def _chunks(items: list[Item], size: int) -> list[list[Item]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


@contextmanager
def _deferred_interrupt() -> Iterator[threading.Event]:
    """Turn Ctrl-C into an event, so that the step in hand is finished and saved."""
    interrupted = threading.Event()
    if threading.current_thread() is not threading.main_thread():
        yield interrupted
        return
    previous = signal.signal(signal.SIGINT, lambda *_: interrupted.set())
    try:
        yield interrupted
    finally:
        signal.signal(signal.SIGINT, previous)
