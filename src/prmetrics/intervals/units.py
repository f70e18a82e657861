"""Units are what gets a random weight: whole groups if there are any, or else single cases."""

from collections.abc import Sequence

import numpy as np

from ..inputs.arrays import Array
from ..inputs.cases import Cases
from .cells import Cells


class Units:
    """A table for each model of how much each unit puts into each cell.

    Cases that are alike in every cell and in weight are listed once, with their number of `copies`.
    """

    def __init__(self, cases: Cases, models: Sequence[Cells]) -> None:
        from scipy.sparse import csc_array  # Only intervals need it, and it is slow to load.

        if cases.groups is None:
            rows, self.copies = _distinct_cases(cases, models)
            unit = np.arange(len(rows))
            amount = np.ones(len(rows)) if cases.weights is None else cases.weights[rows]
        else:
            rows = np.arange(len(cases.truth))
            self.copies = np.ones(cases.groups.max() + 1, np.int64)
            unit = cases.groups
            amount = np.ones(len(rows)) if cases.mass is None else cases.mass

        self.models = models
        self.are_bundled = False
        self._tables = []
        entries = 0
        for cells in models:
            positions = cells.of_row[rows], unit  # Amounts at the same position are added up.
            shape = cells.count, len(self.copies)
            table = csc_array((amount.astype(float), positions), shape)
            entries = max(entries, table.nnz)
            self._tables.append(cells.pooled(table))
        # About how many numbers one resample has to handle.
        self.work = int(entries + sum(cells.count for cells in models))

    @property
    def count(self) -> int:
        return int(self.copies.sum())

    @property
    def totals_size(self) -> int:
        return sum(table.shape[0] for table in self._tables)

    def deal_into_bundles(self, bundles: int, generator: np.random.Generator) -> None:
        """Shuffle the units into equal bundles, which become the units.

        Bundles of independent units are independent too, so resampling them gives the same spread.
        """
        from scipy.sparse import csc_array

        unit_of_copy = np.repeat(np.arange(len(self.copies)), self.copies)
        bundle_of_copy = generator.permutation(self.count) % bundles
        positions = unit_of_copy, bundle_of_copy
        members = csc_array((np.ones(self.count), positions), (len(self.copies), bundles))
        self._tables = [(table @ members).tocsr() for table in self._tables]
        self.copies = np.ones(bundles, np.int64)
        self.are_bundled = True

    def totals(self, weights: Array) -> list[Array]:
        """Each model's totals by cell. Like the units' `weights`, they have a row a resample."""
        pairs = zip(self.models, self._tables, strict=True)
        return [cells.accumulated((table @ weights.T).T) for cells, table in pairs]

    def times_drawn(self, resamples: int, generator: np.random.Generator) -> Array:
        """How often each unit comes up when as many are drawn again, with repeats."""
        return generator.multinomial(self.count, self.copies / self.count, size=resamples)


def _distinct_cases(cases: Cases, models: Sequence[Cells]) -> tuple[Array, Array]:
    """One row for each distinct case, and its number of copies.

    They come sorted, so the order of the rows cannot change a seeded result.
    """
    unit_of_row = _numbered([cells.of_row for cells in models])
    if cases.weights is not None:
        unit_of_row = _numbered([unit_of_row, _ranks(cases.weights)])
    rows = np.empty(unit_of_row.max() + 1, np.intp)
    rows[unit_of_row] = np.arange(len(unit_of_row))  # Any one of a unit's rows will do.
    return rows, np.bincount(unit_of_row, cases.counts).astype(np.int64)


def _numbered(columns: list[Array]) -> Array:
    """A number for each row, from 0 up. Rows that agree in all these whole numbers share one."""
    grid = [column.max() + 1 for column in columns]
    place_in_grid = np.ravel_multi_index(columns, grid)
    return _ranks(place_in_grid)


def _ranks(values: Array) -> Array:
    """Each value's position among the distinct values."""
    return np.unique(values, return_inverse=True)[1]
