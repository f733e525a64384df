"""The kinds of attribute, and when one value matches another."""

from enum import StrEnum


class Test(StrEnum):
    """What row y's value must be to match row x's."""

    SAME = "same"
    AT_LEAST = "at_least"
    AT_MOST = "at_most"
    COVERS = "covers"
    WITHIN = "within"

    @property
    def swapped(self) -> "Test":
        """The same test with x and y changing places."""
        return _SWAPPED[self]

    @property
    def on_sets(self) -> bool:
        return self in (Test.COVERS, Test.WITHIN)


_SWAPPED = {
    Test.SAME: Test.SAME,
    Test.AT_LEAST: Test.AT_MOST,
    Test.AT_MOST: Test.AT_LEAST,
    Test.COVERS: Test.WITHIN,
    Test.WITHIN: Test.COVERS,
}


class Kind(StrEnum):
    NOMINAL = "nominal"
    REAL = "real"
    ORDINAL = "ordinal"
    FUZZY = "fuzzy"
    SET = "set"
    INTERVAL = "interval"
    INTUITIONISTIC = "intuitionistic"

    @property
    def tests(self) -> tuple[Test, ...]:
        """What "at least as good" asks of each component of a value."""
        return _DOMINANCE[self]

    @property
    def is_measured(self) -> bool:
        """Whether values are measurements, which equality cuts into bins."""
        return self in (Kind.REAL, Kind.FUZZY)


_DOMINANCE = {
    Kind.NOMINAL: (Test.SAME,),
    Kind.REAL: (Test.AT_LEAST,),
    Kind.ORDINAL: (Test.AT_LEAST,),
    Kind.FUZZY: (Test.AT_LEAST,),
    Kind.SET: (Test.COVERS,),
    Kind.INTERVAL: (Test.AT_LEAST, Test.AT_LEAST),
    Kind.INTUITIONISTIC: (Test.AT_LEAST, Test.AT_MOST),
}
