import pytest
import torch

import nlgkit
import orchard
from nlgkit.neural import EncoderOptions
from nlgkit.neural.layers import BidirectionalLSTM, RecordEncoder
from nlgkit.neural.records import Grid, RecordBatch, RecordVocabulary

OPTIONS = EncoderOptions(width=6, embedding=4, layers=2, dropout=0.0)


@pytest.fixture(autouse=True)
def _seeded():
    torch.manual_seed(0)


def test_the_bidirectional_lstm_equals_reading_each_sequence_alone_both_ways():
    lstm, inputs, lengths = BidirectionalLSTM(4, OPTIONS), torch.randn(7, 6, 4), torch.tensor([6, 1, 3, 3, 5, 2, 6])
    for states, sequence, length in zip(lstm(inputs, lengths), inputs, lengths, strict=True):
        ahead, back = lstm.forwards(sequence[:length])[0], lstm.backwards(sequence[:length].flip(0))[0].flip(0)
        torch.testing.assert_close(states[:length], torch.cat([ahead, back], 1))


@pytest.mark.parametrize("steps", ["rows", "records"])
def test_padding_does_not_change_an_encoding(steps):
    large, other = orchard.harvests(2)
    plans = [nlgkit.Plan.of(table, [nlgkit.Message("all", table.records[:n])]) for table, n in [(large, 9), (other, 4)]]
    vocabulary = RecordVocabulary(RecordVocabulary.count(plans * 2, nlgkit.Domain(), True), True)
    encoder = RecordEncoder(vocabulary, EncoderOptions(width=6, encoder_steps=steps)).eval()
    arrays = [vocabulary.arrays(Grid.of(plan, nlgkit.Domain())) for plan in plans]
    padded, alone = (encoder(RecordBatch.of(batch, torch.device("cpu"))) for batch in (arrays, arrays[1:]))
    torch.testing.assert_close(padded.records.vectors[1, :4], alone.records.vectors[0])
    torch.testing.assert_close(padded.summary[1], alone.summary[0])
