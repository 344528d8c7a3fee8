import json
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

import nlgkit
from nlgkit import Example, Message, Plan, Record, Reference, Sentence, Slot, Source, Table, Template, english

words = st.text(st.characters(categories=["L", "N", "P"]), min_size=1, max_size=6)
records = st.builds(
    Record,
    words,
    words,
    st.integers() | st.floats(allow_nan=False, allow_infinity=False) | words,
    time=st.none() | st.just(datetime(2024, 3, 1, 6, tzinfo=UTC)) | st.just(timedelta(hours=27)),
    unit=st.none() | words,
)
sentences = st.builds(Sentence, st.lists(words | st.builds(Slot, st.just("number"), record=records), max_size=8))


@st.composite
def texts(draw):
    sections = draw(st.dictionaries(words, st.lists(sentences, max_size=3).map(tuple), max_size=3))
    used = [slot.record for section in sections.values() for sentence in section for slot in sentence.slots]
    return nlgkit.Domain().render(Template(Plan.of(Table("t", used), [Message("all", used)]), sections))


@given(texts())
def test_each_slot_has_a_span_over_its_own_words(text):
    assert [span.record for span in text.spans] == [slot.record for slot in text.template.slots]
    assert [text.text[s.start : s.end] for s in text.spans] == [english.spell(s.record.value) for s in text.spans]
    assert text.text == "\n".join(text.sections.values())


@given(texts())
def test_a_text_survives_json(text):
    converter = nlgkit.converter()
    assert converter.structure(json.loads(json.dumps(converter.unstructure(text))), nlgkit.Text) == text


def test_a_derived_record_leads_back_to_its_cells():
    low, high = (Record("rig", "speed", value, source=Source("a.csv", row, "kn")) for row, value in [(2, 8), (3, 13)])
    both = Record("rig", "range", "8-13", derived_from=(low, Record("rig", "top", 13, derived_from=(high, low))))
    assert [str(cell.source) for cell in both.cells] == ['a.csv, row 2, "kn"', 'a.csv, row 3, "kn"']


def test_an_open_slot_cannot_be_rendered():
    template = Template.of(Plan.of(Table("t", []), []), [Sentence(["It", "is", Slot("number")])])
    with pytest.raises(nlgkit.PluginError, match="t: the slot <number> was left open"):
        nlgkit.Domain().render(template)


def test_dropping_unsupported_sentences_keeps_valid_records_beside_their_slots():
    a, b, c = (Record("x", "n", value) for value in (1, 2, 3))
    sentences = [Sentence([Slot("number", record=record)]) for record in (a, b, c)]
    example = Example(Template.of(Plan.of(Table("t", [a, b, c]), []), sentences), ((a,), (b,), (c,)), frozenset({1}))
    assert example.supported().valid == ((a,), (c,))
    assert [slot.record for slot in example.supported().template.slots] == [a, c]


def test_the_default_alignment_prefers_the_longest_value_and_the_named_entity():
    inn, mill = Record("Blue Inn", "name", "Blue Inn"), Record("Mill", "name", "Mill")
    cells = [
        inn,
        Record("Blue Inn", "rooms", 4),
        Record("Blue Inn", "colour", "blue"),
        mill,
        Record("Mill", "rooms", 4),
    ]
    example = nlgkit.Domain().align(Table("t", cells), Reference.of("Mill has 4 rooms. So has the Blue Inn."))
    assert [str(each) for each in example.template.sentences] == [
        "<entity=Mill> has <number=4> rooms .",
        "So has the <entity=Blue Inn> .",
    ]
    assert example.valid == ((mill,), (cells[4],), (inn,))


@pytest.mark.parametrize(
    "text",
    ["Wall's 26 points (9-17 FG) weren't enough.", 'He said "no", and left -- at 10:30.', "It costs £20, or 5% more!"],
)
def test_spacing_undoes_tokenising(text):
    tokens = english.tokenise(text)
    assert "".join(map(str.__add__, english.spacing(tokens), tokens)) == text


@pytest.mark.parametrize(
    ("word", "article"), [("8", "an"), ("18", "an"), ("11", "an"), ("110", "a"), ("one", "a"), ("assist", "an")]
)
def test_articles_follow_the_sound(word, article):
    assert english.article(word) == article
