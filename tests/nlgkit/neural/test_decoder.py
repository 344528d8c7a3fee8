import pytest
import torch

from nlgkit.neural import EncoderOptions
from nlgkit.neural.decoder import AttentionalLSTM, Stepper
from nlgkit.neural.layers import Memory

WIDTH = 6


@pytest.fixture(params=[(1, False), (2, False), (1, True), (2, True)], ids=str)
def decoder(request):
    torch.manual_seed(0)
    layers, input_feeding = request.param
    return AttentionalLSTM(EncoderOptions(width=WIDTH, layers=layers, dropout=0.0), input_feeding)


@pytest.fixture
def case(decoder):
    mask = torch.arange(4) < torch.tensor([[4], [1], [3]])
    return torch.randn(3, 5, WIDTH), decoder.start(torch.randn(3, WIDTH)), Memory(torch.randn(3, 4, WIDTH), mask)


def as_luong_writes_it(decoder, inputs, start, memory):
    hidden, cells = start[:, :-1].transpose(0, 1).contiguous().chunk(2)
    outputs = [start[:, -1:]]
    for word in inputs.split(1, 1):
        below = torch.cat([word, outputs[-1]], 2) if decoder.input_feeding else word
        top, (hidden, cells) = decoder.lstm(below, (hidden, cells))
        outputs.append(torch.tanh(decoder.join(torch.cat([top, decoder.attention(top, memory)], 2))))
    return torch.cat(outputs[1:], 1)


def test_training_gives_the_outputs_and_gradients_of_the_plain_equations(decoder, case):
    inputs, start, memory = case
    context = decoder.context(memory)
    first, state = decoder.unroll(inputs[:, :2], start, context)
    ours = torch.cat([first, decoder.unroll(inputs[:, 2:], state, context)[0]], 1)
    plain = as_luong_writes_it(decoder, *case)
    torch.testing.assert_close(ours, plain)
    gradients = (torch.autograd.grad(each.square().sum(), list(decoder.parameters())) for each in (ours, plain))
    torch.testing.assert_close(*gradients)


@torch.no_grad()
def test_a_search_gets_the_same_outputs_for_whichever_documents_are_left(decoder, case):
    inputs, start, memory = case
    plain, stepper, states = as_luong_writes_it(decoder, *case), Stepper(decoder, memory), start[:, None].clone()
    for step, documents in enumerate(map(torch.tensor, [[0, 1, 2], [2, 0, 1], [1, 2], [2, 1], [1]])):
        stepper.focus(documents)
        states[documents] = stepper.step(stepper.gates(inputs[documents, step, None]), states[documents])
        torch.testing.assert_close(states[documents, 0, -1], plain[documents, step])


def test_attending_in_bfloat16_gives_nearly_the_same_outputs(decoder, case):
    hidden, _, memory = case
    decoder.products, context = torch.bfloat16, decoder.context(memory)
    assert 0 < (decoder.attend_all(hidden, context) - decoder.attend(hidden, context)).abs().max() < 0.03
