"""What the user calls the three actions."""

from sqlrough.errors import SqlroughError
from sqlrough.theory.names import Names, tidy

Actions = tuple[str, ...]
USUAL_ACTIONS = ("accept", "defer", "reject")


def parse_actions(names: Names) -> Actions:
    """For rows in the target, rows in doubt, and rows outside it.

    >>> parse_actions("decline, review, approve")
    ('decline', 'review', 'approve')
    """
    actions = tuple(map(tidy, names.split(",") if isinstance(names, str) else names))
    if len(actions) != len(USUAL_ACTIONS) or len(set(filter(None, actions))) != len(actions):
        raise SqlroughError(
            "--actions needs three different names: for the target, for doubtful rows, and for the rest. Write it "
            f"like decline,review,approve, not {','.join(actions)!r}."
        )
    return actions
