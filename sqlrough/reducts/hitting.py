"""Hitting sets: subsets that share a member with each set of a family. Sets are integers, one bit to a member."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from sqlrough.errors import SqlroughError

MOST_STEPS = 30_000_000
"""Looks at a set, after which a search for the cheapest gives up: about a minute."""


def members(bits: int) -> list[int]:
    return [place for place in range(bits.bit_length()) if bits >> place & 1]


def minimal(family: Iterable[int]) -> list[int]:
    """Without the sets that hold another, which whatever hits the other hits too. From the smallest."""
    kept: list[int] = []
    for each in sorted(set(family), key=lambda bits: (bits.bit_count(), bits)):
        if not any(other & each == other for other in kept):
            kept.append(each)
    return kept


def every_minimal(family: Sequence[int]) -> Iterator[int]:
    """Each hitting set from which no member can go, once (Murakami and Uno's MMCS).

    A member stays needed while it has a critical set: one that it alone hits.
    """
    hit_by: dict[int, int] = {}
    for number, each in enumerate(family):
        for member in members(each):
            hit_by[member] = hit_by.get(member, 0) | 1 << number
    stack: list[tuple[int, int, int, list[int]]] = [(0, -1, (1 << len(family)) - 1, [])]
    while stack:
        chosen, allowed, unhit, critical = stack.pop()
        if not unhit:
            yield chosen
            continue
        branch = family[(unhit & -unhit).bit_length() - 1] & allowed
        for member in reversed(members(branch)):
            still = [sets & ~hit_by[member] for sets in critical]
            if all(still):
                # Each branch may use the members before it, so that none is reached twice.
                usable, hit = allowed & ~(branch >> member << member), unhit & hit_by[member]
                stack.append((chosen | 1 << member, usable, unhit & ~hit, [*still, hit]))


def cheapest(family: Sequence[int], prices: Sequence[Fraction], to_beat: int) -> int:
    """A hitting set of least price, by branch and bound. `to_beat` is a known one."""
    best, least, steps = to_beat, sum(prices[member] for member in members(to_beat)), 0
    stack = [(0, Fraction(0), list(family))]
    while stack:
        chosen, spent, unhit = stack.pop()
        if (steps := steps + len(unhit)) > MOST_STEPS:
            raise SqlroughError(
                "There are too many subsets to prove one the smallest. Narrow them with --attributes or --keep, "
                "or leave out --smallest for an irreducible one."
            )
        unhit.sort(key=int.bit_count)
        # Sets with no member in common each need a member of their own.
        bound, used = spent, 0
        for each in unhit:
            if not each & used:
                used, bound = used | each, bound + min((prices[member] for member in members(each)), default=least)
        if bound >= least:
            continue
        if not unhit:
            best, least = chosen, spent
            continue
        for member in reversed(members(unhit[0])):
            earlier = unhit[0] & (1 << member) - 1
            left = [each & ~earlier for each in unhit if not each >> member & 1]
            stack.append((chosen | 1 << member, spent + prices[member], left))
    return best
