"""The commands that ask which columns matter."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Annotated

import sqlrough
from sqlrough.cli.app import Facts, command, running
from sqlrough.cli.options import (
    OUTPUT,
    SEARCH,
    Destination,
    Display,
    Gates,
    Method,
    Question,
    Seed,
    Source,
    Text,
    flag,
    given,
    option,
)
from sqlrough.errors import SqlroughError

KeepBoundary = Annotated[bool, flag("--keep-boundary", "With monotone: boundary rows may not turn negative.", SEARCH)]


@dataclass
class Search:
    keep: Annotated[Text, option(SEARCH, "A,B", "Attributes that must stay.")] = None
    epsilon: Annotated[Text, option(SEARCH, "SHARE", "May lose this share of what the method preserves.")] = None
    all: Annotated[bool, flag("--all", "List every reduct, and the core.", SEARCH)] = False
    smallest: Annotated[
        bool, flag("--smallest", "Find a provably shortest reduct, or with prices a cheapest.", SEARCH)
    ] = False
    max_reducts: Annotated[int | None, option(SEARCH, "N", "With --all, list no more. Default: 1000.")] = None


@command
def reduce(
    source: Source,
    search: Search,
    question: Question,
    destination: Destination,
    display: Display,
    gates: Gates,
    method: Method = "monotone",
    keep_boundary: KeepBoundary = False,
    seed: Seed = 0,
    check: Annotated[
        Text, option(SEARCH, "A,B", "Do not search: say whether these are good, and which could go.")
    ] = None,
) -> None:
    """Find the columns that matter. --out writes the table with only the id, those and the decision."""
    if check is not None and (destination.out or destination.out_table or search.all or search.smallest):
        raise SqlroughError("--check only judges a subset, so it cannot go with --out, --all or --smallest.")
    with running(source, display, destination) as run:
        analysis = sqlrough.Analysis(run.table, **given(question))
        analysis.regions().failed_gates(**given(gates))  # a gate that makes no sense must stop the run early
        if check is not None:
            run.show(analysis.check(check, method, keep_boundary=keep_boundary, epsilon=search.epsilon or 0))
            run.check(analysis.regions(check), gates)
            return
        result = analysis.reduce(method, keep_boundary=keep_boundary, seed=seed, **given(search))
        run.write(result.pruned)
        run.show(result)
        run.check(result.after, gates)


@command
def unions(
    source: Source,
    search: Search,
    question: Question,
    destination: Destination,
    display: Display,
    contradictions: Annotated[
        Path | None, option(OUTPUT, "FILE", "Write the pairs that are as good on everything, yet rated worse.")
    ] = None,
) -> None:
    """Analyse an ordered decision under dominance: every union of classes, the quality, and its reduct."""
    with running(source, display, destination) as run:
        result = sqlrough.Analysis(run.table, **{"relation": "dominance"} | given(question)).unions()
        found = result.reduce(**given(search))
        run.write(result.lines)
        if contradictions:
            result.contradictions().write(
                contradictions, overwrite=destination.overwrite, verbatim=destination.verbatim
            )
        run.show(Facts(result.to_dict() | asdict(found), f"{result}\n\n{found}"))


@command
def sweep(
    source: Source,
    question: Question,
    destination: Destination,
    display: Display,
    deltas: Annotated[Text, option("Grid", "0.5,0.8", "Default: --delta, else 0.1 to 1 in tenths.")] = None,
    losses: Annotated[
        list[str] | None, option("Grid", "pn=4,…", "A loss table; give it once for each. Default: --loss.")
    ] = None,
    random_losses: Annotated[int, option("Grid", "N", "Add so many seeded loss tables.")] = 0,
    methods: Annotated[
        str, option("Grid", "A,B", "The reducts to find, or none. Default: monotone,cost.")
    ] = "monotone,cost",
    keep_boundary: KeepBoundary = False,
    seed: Seed = 0,
) -> None:
    """Regions, cost and reducts over a grid of δ and of losses."""
    from sqlrough.api import sweep as grids

    with running(source, display, destination) as run:
        grid = deltas or question.delta
        result = sqlrough.Analysis(run.table, **given(question)).sweep(
            grid.split(",") if grid else grids.TENTHS,
            [*(losses or []), *grids.random_losses(random_losses, seed)],
            methods=[] if methods == "none" else methods.split(","),
            keep_boundary=keep_boundary,
            seed=seed,
        )
        run.write(result.lines)
        run.show(result)
