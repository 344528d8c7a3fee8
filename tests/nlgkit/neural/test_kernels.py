import math

import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from nlgkit.neural.kernels import Dropout, Shelf, best_of, word_loss


@pytest.fixture(autouse=True)
def _seeded():
    torch.manual_seed(0)


def test_dropout_drops_its_share_and_keeps_the_mean():
    dropout, ones = Dropout(0.3), torch.ones(301, 333)
    dropped = dropout(ones)
    assert (dropped == 0).float().mean() == pytest.approx(0.3, abs=0.01)
    assert dropped.mean() == pytest.approx(1, abs=0.01)
    assert dropout.eval()(ones).equal(ones)


@pytest.mark.parametrize(("rows", "spread"), [(0, 1), (1, 1), (700, 1), (20, 300)])
def test_the_word_loss_and_its_gradients_are_cross_entropys(rows, spread):
    shapes = [(rows, 5), (1100, 5), (1100,)]
    outputs, weight, bias = leaves = [torch.randn(shape, dtype=torch.double).requires_grad_() for shape in shapes]
    targets = torch.randint(1100, (rows,))
    ours = word_loss(spread * outputs, weight, bias, targets)
    plain = torch.nn.functional.cross_entropy(spread * outputs @ weight.T + bias, targets, reduction="sum")
    torch.testing.assert_close(ours, plain)
    torch.testing.assert_close(*(torch.autograd.grad(each / 7, leaves) for each in (ours, plain)))


@given(st.integers(1, 3000), st.integers(1, 12), st.sampled_from([0, 0.5, 0.999]))
def test_best_of_is_topk(size, count, share_ruled_out):
    scores = torch.randn(40, size).masked_fill(torch.rand(40, size) < share_ruled_out, -math.inf)
    values, places = best_of(scores, count)
    assert values.equal(scores.topk(min(count, size)).values)
    assert scores.gather(1, places)[values.isfinite()].equal(values[values.isfinite()])


@given(st.lists(st.lists(st.integers(0, 6), unique=True, min_size=1), min_size=1))
def test_a_shelf_gives_what_indexing_would(requests):
    tensors = [torch.randn(7, 2, 3).mT, torch.arange(7)]
    shelf = Shelf(tensors)
    for documents in map(torch.tensor, requests):
        torch.testing.assert_close(shelf.front(documents), [tensor[documents] for tensor in tensors])
