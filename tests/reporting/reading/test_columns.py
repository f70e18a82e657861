"""Columns of numbers and of slices."""

import pytest

from prmetrics.reporting.reading.files import read_table
from prmetrics.reporting.reading.numbers import as_numbers, require_numbers
from prmetrics.reporting.reading.spellings import read_slices


@pytest.fixture
def table(tmp_path):
    def table(**columns):
        rows = zip(*([name, *cells] for name, cells in columns.items()), strict=True)
        (tmp_path / "a").write_text("".join("\t".join([*r, "x\n"]) for r in rows), "utf-8")
        return read_table(str(tmp_path / "a"), [*columns])

    return table


def read_numbers(table, name, what):
    numbers = as_numbers(table.columns[name])
    require_numbers(table, name, numbers, what)
    return numbers


def test_weights_and_counts(table):
    assert read_numbers(table(w=["0", "2,5", "1e3"]), "w", "weight").tolist() == [0, 2.5, 1000]
    assert read_numbers(table(w=["0", "2.0", "1e3"]), "w", "count").tolist() == [0, 2, 1000]


@pytest.mark.parametrize(
    ("cell", "what", "message"),
    [
        ("-1", "weight", "is not a weight"),
        ("inf", "weight", "is not a weight"),
        ("1_000", "count", "is not a count"),
        ("2.5", "count", "is not a count. Write a whole number"),
        ("1,000", "count", "is ambiguous"),
        ("2.000", "count", "is ambiguous"),
        ("2.500", "weight", "is ambiguous"),
    ],
)
def test_a_bad_weight_or_count_is_named(table, cell, what, message):
    with pytest.raises(ValueError, match=f"line 3, column 'w': '{cell}' {message}"):
        read_numbers(table(w=["1", cell, "2"]), "w", what)


def test_three_decimals_are_read_where_they_cannot_be_thousands(table):
    assert read_numbers(table(w=["1.250", "3.000"]), "w", "weight").tolist() == [1.25, 3]
    assert read_numbers(table(w=["1.125", "3"]), "w", "weight").tolist() == [1.125, 3]
    assert read_numbers(table(w=["2.000", "1500.000"]), "w", "count").tolist() == [2, 1500]
    with pytest.raises(ValueError, match="is ambiguous"):
        read_numbers(table(w=["2.000", "45.000"]), "w", "count")


def test_every_row_has_a_slice(table):
    found = read_slices(table(region=["EU", "eu ", "NA", "", "2", "2.0"]).columns["region"])
    assert found.tolist() == ["EU", "EU", "NA", "(empty)", "2", "2"]
