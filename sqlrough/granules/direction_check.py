"""Criteria that the data shows running the other way: better values go with being outside the target."""

import math

from sqlrough.granules.encoding import Encoded

_STANDARD_ERRORS = 2.0
_LEAST_EFFECT = 0.1
"""In standard deviations. A large table makes even a trifling difference significant."""


def contrary_criteria(encoded: Encoded) -> list[str]:
    criteria = [each for each in encoded.codebook.attributes if each.parts[0].comparison.is_order]
    if not criteria or not encoded.concepts.targeted:
        return []
    sides = encoded.table.engine.fetch(
        "results/direction_check", rows=encoded.rows, parts=[each.parts[0] for each in criteria]
    )
    if len(sides) < 2:
        return []
    contrary = []
    for place, criterion in enumerate(criteria):
        (rows, mean, spread), (other_rows, other_mean, other_spread) = (
            side[1 + 3 * place : 4 + 3 * place] for side in sides
        )
        if min(rows, other_rows) > 1:
            error = math.sqrt(spread / (rows - 1) + other_spread / (other_rows - 1))
            if other_mean - mean > max(
                _STANDARD_ERRORS * error, _LEAST_EFFECT * math.sqrt((spread + other_spread) / 2)
            ):
                contrary.append(criterion.name)
    return contrary
