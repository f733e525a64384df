"""Limits on a result, by which a pipeline stops."""

from fractions import Fraction

from sqlrough.errors import SqlroughError
from sqlrough.theory import Number, exact


def failed_gates(
    kind: str,
    loss: Number | None,
    boundary: Number | None,
    max_loss: Number | None = None,
    max_boundary: Number | None = None,
) -> list[str]:
    """A sentence for each limit that is passed, by a `kind` of loss for each row or by the boundary's share."""
    failed = []
    if max_loss is not None:
        if loss is None:
            raise SqlroughError("--max-loss needs losses. Give --loss instead of --alpha and --beta.")
        if (found := exact(loss, "The loss")) > exact(max_loss, "--max-loss"):
            failed.append(f"The {kind} loss is {float(found):.4g} a row, above --max-loss {max_loss}.")
    if max_boundary is not None:
        if not 0 <= (share := exact(max_boundary, "--max-boundary")) <= 1:
            raise SqlroughError(f"--max-boundary is a share of the rows, from 0 to 1, not {max_boundary}.")
        if (held := exact(boundary or Fraction(0), "The share")) > share:
            failed.append(f"The boundary holds {float(held):.4g} of the rows, above --max-boundary {max_boundary}.")
    return failed
