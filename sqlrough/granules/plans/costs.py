"""What each piece of a plan's work takes, in processor seconds.

They steer speed, never results. benchmarks/costs.py refits them to a machine.
"""

from dataclasses import dataclass


@dataclass
class Costs:
    merge_statement: float = 0.01
    merge_row: float = 5e-8

    plain_statement: float = 0.003
    plain_column_pair: float = 1.3e-6
    """Planning grows with the square of a statement's columns."""
    plain_pair: float = 4e-9
    """Where all attributes must match, so that the first mismatch ends the comparison."""
    plain_comparison: float = 5e-10
    quorum_pair: float = 1.2e-9
    """Where the matches are counted."""
    quorum_comparison: float = 1.7e-9

    masks_statement: float = 0.0014
    masks_test: float = 5e-10
    """One pair under one subset."""
    masks_word: float = 5e-10
    masks_comparison: float = 1e-10
    """A batch's share of the comparisons, which are made once for a whole search."""

    hash_statement: float = 0.0036
    hash_row: float = 5e-8
    hash_pair: float = 8e-9
    hash_word: float = 3.5e-9

    window_statement: float = 0.0011
    window_row: float = 6e-8
    window_sum: float = 5e-8

    index_start: float = 0.008
    index_row: float = 6.5e-7
    index_digit: float = 7e-8
    index_entry: float = 4.5e-9
    """One key of one block."""
    index_word: float = 3e-9
    range_edge: float = 1e-7
    range_word: float = 5e-8
    range_cell: float = 9e-8
    bitmap_statement: float = 0.008
    bitmap_bundle: float = 0.0012
    bitmap_bundle_pair: float = 3e-5
    """Planning grows with the square of a statement's joins."""
    bitmap_expression: float = 4.5e-5
    meeting: float = 5e-9
    """One probe and one block."""
    meeting_lookup: float = 1e-9
    meeting_directory: float = 2e-9
    meeting_result: float = 2.7e-9
    meeting_word: float = 6e-10


COSTS = Costs()
