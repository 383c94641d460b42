"""An inverted index, so that a query costs as much as the examples that share something with it."""

import numpy as np

from tutee.arrays import Floats, Ints


class Index:
    """A value for each pair of a code and an owner, who is a number below `count`. Repeated pairs are added up."""

    def __init__(self, codes: Ints, owners: Ints, values: Floats, count: int) -> None:
        order = np.lexsort((owners, codes))
        codes, owners = codes[order], owners[order]
        fresh = (np.diff(codes, prepend=-1) != 0) | (np.diff(owners, prepend=-1) != 0)
        self.codes, self.owners, self._count = codes[fresh], owners[fresh], count
        self.values = np.bincount(fresh.cumsum() - 1, values[order])
        self._sums = np.concatenate([[0], self.values.cumsum()])

    def totals(self, codes: Ints) -> Floats:
        """Of each code, over all owners."""
        first, after = self._ranges(codes)
        return np.asarray(self._sums[after] - self._sums[first])

    def find(self, codes: Ints) -> tuple[Ints, Ints, Floats]:
        """Every pair with one of these codes: which of them it is, its owner and its value."""
        first, after = self._ranges(codes)
        which = np.repeat(np.arange(len(codes)), after - first)
        places = np.arange(len(which)) + (after - (after - first).cumsum())[which]
        return which, self.owners[places], self.values[places]

    def table(self, codes: Ints) -> Floats:
        """(owners, codes)."""
        table, (which, owners, values) = np.zeros((self._count, len(codes))), self.find(codes)
        table[owners, which] = values
        return table

    def _ranges(self, codes: Ints) -> tuple[Ints, Ints]:
        return self.codes.searchsorted(codes), self.codes.searchsorted(codes, "right")
