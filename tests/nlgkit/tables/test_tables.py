"""All data here is invented."""

import gzip
import json
import logging
from datetime import UTC, date, datetime, time, timedelta

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from nlgkit import InputError, Source
from nlgkit.tables import Layout, read_sheet, tables_of

PLAIN = Layout()
TIMED = Layout(columns={"level": ["water level"], "flow": []}, entities=["site"], units=["m", "m3/s"], timed=True)
GAUGE = "site,time,level (m),flow\nSkå,06:00,1.5,1200\nSkå,09:00,,1350\nSkå,12:00,-0.25,900\n"
READINGS = [
    (6, "level", 1.5, "m"),
    (6, "flow", 1200, None),
    (9, "flow", 1350, None),
    (12, "level", -0.25, "m"),
    (12, "flow", 900, None),
]
ROWS = [
    {"site": "Skå", "time": "06:00", "level (m)": 1.5, "flow": 1200},
    {"site": "Skå", "time": "09:00", "level (m)": None, "flow": 1350},
    {"site": "Skå", "time": "12:00", "level (m)": -0.25, "flow": 900},
]


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def read(content, layout=TIMED, **changes):
        if isinstance(content, str | bytes):
            (tmp_path / "t.csv").write_bytes(content.encode() if isinstance(content, str) else content)
            content = "t.csv"
        layout = attrs.evolve(layout, **changes)
        return list(tables_of(read_sheet(content, layout), layout, "t"))

    return read


def readings(tables):
    [table] = tables
    assert table.id == "Skå"
    return [(each.time / timedelta(hours=1), each.type, each.value, each.unit) for each in table.records]


def times(read, cells, **changes):
    [table] = read([{"time": cell, "flow": 1} for cell in cells], **changes)
    return [record.time for record in table.records]


def facts(table):
    return [(record.entity, record.type, record.value) for record in table.records]


SAVED = {
    "plain": GAUGE,
    "semicolons and decimal commas": GAUGE.replace(",", ";").replace(".", ","),
    "thousands points": GAUGE.replace(",", ";").replace(".", ",").replace("1200", "1.200"),
    "thousands commas": GAUGE.replace("1200", '"1,200"'),
    "tabs": GAUGE.replace(",", "\t"),
    "sep line": "sep=|\n" + GAUGE.replace(",", "|"),
    "BOM and CRLF": GAUGE.replace("\n", "\r\n").encode("utf-8-sig"),
    "UTF-16": GAUGE.encode("utf-16"),
    "UTF-16 without a BOM": GAUGE.encode("utf-16-be"),
    "Windows-1252": GAUGE.encode("cp1252"),
    "decomposed accent": GAUGE.replace("å", "a\u030a", 1),
    "gzip": gzip.compress(GAUGE.encode()),
    "title rows": "River levels\nExported,today\n\n" + GAUGE,
    "empty rows and a footer": GAUGE.replace("\nSkå,09", "\n,,,\n  \nSkå,09") + "Source: a gauge\n",
    "code fence": f"```csv\n{GAUGE}```\n",
    "repeated header": GAUGE.replace("Skå,09", "site,time,level (m),flow\nSkå,09"),
    "case and alias": GAUGE.replace("site,time,level (m),flow", " SITE ,Time,Water_Level [m],FLOW"),
    "unit as an ending": GAUGE.replace("level (m)", "level_m"),
    "units row": GAUGE.replace(" (m),flow", ",flow\n,hh:mm,m,"),
    "units in cells": GAUGE.replace(" (m)", "").replace("1.5", "1.5 m").replace("-0.25", "\u22120.25m"),
    "a row of dashes": GAUGE.replace("flow\n", "flow\n,,-,-\n"),
    "a name retyped": GAUGE.replace("Skå,09", "SKÅ\u00a0,09"),
    "missing marks": GAUGE.replace(",,", ",#N/A,"),
    "trailing separators": GAUGE.replace("\n", ",\n"),
    "newest first": "\n".join([GAUGE.splitlines()[0], *GAUGE.splitlines()[:0:-1]]),
    "a column that counts rows": "".join(f"{n or 'id'},{line}\n" for n, line in enumerate(GAUGE.splitlines())),
    "JSON": json.dumps(ROWS, indent=1),
    "JSON Lines": "\n".join(map(json.dumps, ROWS)),
    "JSON, wrapped": json.dumps({"data": ROWS}),
    "JSON columns": json.dumps({key: [row[key] for row in ROWS] for key in ROWS[0]}),
    "JSON lists": json.dumps([list(ROWS[0]), *(list(row.values()) for row in ROWS)]),
    "rows in memory": ROWS,
}


@pytest.mark.parametrize("form", SAVED)
def test_one_table_however_it_was_saved_or_typed(read, form):
    assert readings(read(SAVED[form])) == READINGS


def test_a_workbook_is_read_from_the_sheet_that_fits_with_its_own_row_numbers(read, tmp_path):
    book = pytest.importorskip("openpyxl").Workbook()
    book.active.append(["Notes", "none"])
    sheet = book.create_sheet("Levels")
    for row in [
        ["River levels"],
        [],
        list(ROWS[0]),
        *([*(row | {"time": time.fromisoformat(row["time"])}).values()] for row in ROWS),
    ]:
        sheet.append(row)
    book.save(tmp_path / "t.xlsx")
    tables = read((tmp_path / "t.xlsx").read_bytes())
    assert readings(tables) == READINGS
    assert tables[0].records[0].source == Source("t.csv", 4, "level (m)")
    with pytest.raises(InputError, match=r'no sheet with data is called "levels". Did you mean "Levels"'):
        read(tmp_path / "t.xlsx", sheet="levels")


def test_a_data_frame_with_gaps_or_a_zoned_index(read):
    pandas = pytest.importorskip("pandas")
    assert readings(read(pandas.DataFrame(ROWS))) == readings(read(pandas.DataFrame(ROWS).convert_dtypes())) == READINGS
    index = pandas.date_range("2026-10-25 02:00+02:00", periods=2, freq="h").tz_convert("Europe/Oslo")
    [table] = read(pandas.DataFrame({"flow": [1, 2]}, index=index))
    assert [record.time.isoformat()[11:] for record in table.records] == ["02:00:00+02:00", "02:00:00+01:00"]
    assert table.metadata["zone"] == "Europe/Oslo"


def test_names_are_never_matched_loosely_and_the_rest_are_noted_or_mapped(read, caplog):
    caplog.set_level(logging.INFO, "nlgkit")
    content = "time,flow,sea level,Q (m3/s)\n06:00,1,2,3\n"
    assert facts(read(content)[0]) == [("t", "flow", 1)]
    assert "t.csv: columns ignored: sea level, Q (m3/s)." in caplog.messages
    [record] = read(content, renamed={"flow": "", "q": "flow"})[0].records
    assert (record.type, record.value, record.unit) == ("flow", 3, "m3/s")


@pytest.mark.parametrize(
    ("cells", "hours"),
    [
        (["06:00", "0900", "12h30", "6 pm", "21Z", "24"], [6, 9, 12.5, 18, 21, 24]),
        ([0, 30, 100, 2400], [0, 0.5, 1, 24]),
        (["18:00", "21:00", "00:00", "03:00"], [18, 21, 24, 27]),
        ([0, 12, 24, 12, 24], [0, 12, 24, 36, 48]),
        (["03:00", "00:00", "21:00"], [21, 24, 27]),
        (["18:00", "06:00"], [18, 30]),
    ],
)
def test_times_without_dates_run_in_file_order_and_a_smaller_one_is_the_next_day(read, cells, hours):
    assert times(read, cells) == [timedelta(hours=hour) for hour in hours]


@pytest.mark.parametrize(
    "cell",
    [
        *("2026-03-14T06:00", "2026-03-14 06:00:00.000Z", "2026-03-14T08:00+02:00", "2026-03-14 01:00 -0500"),
        *("2026-03-14 08:00 UTC+2", "2026/3/14 0600", "14/03/2026 06:00", "3/14/2026 6:00 AM", "14.03.2026 06:00"),
        *("Sat 14-Mar 2026 06:00", "March 14, 2026 6am", "2026-03-13 24:00 -06:00", "20260314T0600Z", 2026031406),
        *(1773468000, 1773468000000, 46095.25, datetime(2026, 3, 14, 6)),
    ],
)
def test_dated_times(read, cell):
    assert times(read, [cell]) == [datetime(2026, 3, 14, 6, tzinfo=UTC)]


def test_a_date_column_and_a_time_column_make_one_time_in_the_headings_zone(read):
    [table] = read([{"Date": date(2026, 3, 14), "Time (+01:00)": "07:00", "flow": 1}])
    assert table.records[0].time == datetime(2026, 3, 14, 6, tzinfo=UTC)


def test_one_clear_date_or_the_option_settles_the_order_of_day_and_month(read):
    assert times(read, ["12/03/2026", "13/03/2026"])[0].month == 3
    assert times(read, ["12/03/2026"], dates="month-first")[0].month == 12


@pytest.mark.parametrize("step", [1, -1])
def test_the_hour_that_a_clock_shows_twice_is_no_duplicate(read, step):
    cells = [f"2026-10-25 0{hour}:00" for hour in (1, 2, 2, 3)][::step]
    assert [each.astimezone(UTC).hour for each in times(read, cells, zone="Europe/Oslo")] == [23, 0, 1, 2]


def test_a_repeated_row_is_dropped_with_a_warning(read, caplog):
    assert readings(read(GAUGE + GAUGE.splitlines()[-1])) == READINGS
    assert 't.csv, row 5, "time": the same time as row 4, with the same values' in caplog.text


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("time,flow\n03/04/2026 06:00,1\n", ', row 2, "time": "03/04/2026 06:00" is ambiguous'),
        ("time,flow\n26/03/04 06:00,1\n", ', row 2, "time": "26/03/04 06:00" is ambiguous'),
        ("time,flow\n2026-02-30 06:00,1\n", ', row 2, "time": "2026-02-30 06:00" is not a date in the calendar'),
        ("time (Europe/Oslo),flow\n2026-03-29 02:30,1\n", ', row 2, "time (Europe/Oslo)": this time does not exist'),
        ("time,flow\n06:00,1\n06:00,2\n", ', row 3, "time": the same time as row 2, with other values'),
        ("time,flow\n06:00,1\n25:00,2\n", ', row 3, "time": "25:00" is not a time'),
        ("time,flow\n0.25,1\n", ', row 2, "time": "0.25" is not a time'),
        ("time,flow\n06:00,1\nTotal,1\n", ', row 3, "time": "Total" is not a time'),
        ("time,flow\n06:00,1\n,2\n", ', row 3, "time": is empty'),
        ("time,flow\n2026-03-04 06:00,1\n09:00,2\n", ', row 3, "time": some rows have a date and some do not'),
        ("site,time,flow\nA,06:00,1\n,09:00,2\n", ', row 3, "site": is empty'),
        ('time,flow\n06:00,"1,200"\n', ', row 2, "flow": "1,200" is ambiguous'),
        ("time,flow\n06:00,1,5\n", ", row 2: has 3 cells under 2 headings"),
        ('time,flow\n06:00,"1\n09:00,2\n', ", row 2: a quotation mark is unclosed"),
        ("level,flow\n1,2\n", ": has no column of times"),
        ("time,flow\n", ": has a header, but no rows of data"),
        ('{"time": [1, 2], "flow": [1]}', ": the columns differ in length"),
        ('[{"time": 1}, 2]', ", row 2: expected a row of named values"),
        ('```json\n[{"time": 1, "flow": 2}]\n```', ", line 1, column 1: not valid JSON"),
        (b"PK\x03\x04broken", ": not a workbook that can be read"),
    ],
)
def test_what_could_be_misread_is_refused_with_its_place(read, content, message):
    with pytest.raises(InputError) as refusal:
        read(content)
    assert str(refusal.value).startswith(f"t.csv{message}")


def test_by_default_a_row_is_an_entity_and_an_id_column_divides_the_file(read):
    one, two = read("Cafés\nid,Price (€),name,code\n1,4.5,Le Quai,007\n1,n/a,NA,NA\n2,3,Le Quai,\n", PLAIN)
    assert (one.id, two.id) == ("1", "2")
    assert facts(one) == [
        ("Le Quai", "name", "Le Quai"),
        ("Le Quai", "Price", 4.5),
        ("Le Quai", "code", "007"),
        ("NA", "name", "NA"),
        ("NA", "code", "NA"),
    ]


def test_without_a_name_column_the_first_names_the_rows_if_it_can(read):
    assert read("town,people\nAsk,12\nElm,40\n", PLAIN)[0].entities == ("Ask", "Elm")
    assert read("kind,people\nfarm,12\nfarm,40\n", PLAIN)[0].entities == ("row 1", "row 2")


def test_a_header_that_is_too_short_is_not_taken_for_a_title(read):
    with pytest.raises(InputError, match="row 2: has 3 cells under 2 headings"):
        read("town,area\nAsk,1,5\nElm,2,5\n", PLAIN)


def test_an_empty_column_of_names_is_no_column(read):
    assert [table.id for table in read(GAUGE.replace("Skå", ""))] == ["t"]


def test_entity_type_value_rows(read):
    [table] = read("Entity,Type,Value\nAsk,people,12\nAsk,river,Skå\n", PLAIN)
    assert facts(table) == [("Ask", "entity", "Ask"), ("Ask", "people", 12), ("Ask", "river", "Skå")]


def test_named_columns_come_as_text_with_their_row_numbers(tmp_path):
    (tmp_path / "texts.csv").write_text('My texts\n\nID,Text\n7,"One, two;\nthree."\n08,Four; five.\n')
    sheet = read_sheet(tmp_path / "texts.csv")
    assert list(sheet.named(["id", "text"], ["field"])) == [
        (4, {"id": "7", "text": "One, two;\nthree.", "field": ""}),
        (6, {"id": "08", "text": "Four; five.", "field": ""}),
    ]
    with pytest.raises(InputError, match=r'has no column "field". Its columns: ID, Text'):
        list(sheet.named(["field"]))


words = st.sampled_from(["time", "flow", "site", "date", "id", "m", "06:00", "1,200", "2026-03-04", "1e999", "24", ""])
cells = words | st.text("0123456789:/-.,+TZ e", max_size=12) | st.none() | st.floats() | st.integers()


@given(st.lists(st.lists(cells, max_size=4), max_size=4), st.sampled_from([PLAIN, TIMED]), st.lists(words, max_size=2))
def test_any_rows_give_tables_or_a_clear_refusal(rows, layout, headings):
    try:
        tables = list(tables_of(read_sheet([["time", "flow", *headings], *rows], layout), layout, "t"))
    except InputError as refusal:
        assert str(refusal).startswith("<data>")  # noqa: PT017
    else:
        assert all(record.source for table in tables for record in table.records)
