"""The filler's two losses. scores, valid, candidates: (slots, records). Each returns (slots,)."""

from torch import Tensor
from torch.nn.functional import softplus

from nlgkit.neural.layers import IMPOSSIBLE

# As in dos Santos, Xiang and Zhou (2015), which the paper follows.
SCALE, VALID_MARGIN, WRONG_MARGIN = 2.0, 2.5, 0.5


def ranking_loss(scores: Tensor, valid: Tensor, candidates: Tensor) -> Tensor:
    """Li and Wan (2018), equation 6: raise the valid records, lower the best wrong one."""
    right = (scores * valid).sum(-1)
    wrong = scores.masked_fill(valid | ~candidates, IMPOSSIBLE).amax(-1)
    return softplus(SCALE * (VALID_MARGIN - right)) + softplus(SCALE * (WRONG_MARGIN + wrong))


def likelihood_loss(scores: Tensor, valid: Tensor, candidates: Tensor) -> Tensor:
    """The negative log of the probability that a softmax over the candidates gives to all valid records together."""
    everything = scores.masked_fill(~candidates, IMPOSSIBLE).logsumexp(-1)
    return everything - scores.masked_fill(~valid, IMPOSSIBLE).logsumexp(-1)
