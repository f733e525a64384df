"""The commands that ask which columns matter."""

from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Annotated, Any

from sqlrough.cli import options
from sqlrough.cli.app import Facts, command, command_without, refuse
from sqlrough.cli.lazy import running
from sqlrough.cli.options import Destination, Display, Gates, Question, Source, Text, flag, given, option
from sqlrough.errors import SqlroughError

KeepBoundary = Annotated[
    bool, flag("--keep-boundary", "With monotone: boundary rows may not turn negative.", options.SEARCH)
]


@dataclass
class Search:
    keep: Annotated[Text, option(options.SEARCH, "A,B", "Attributes that must stay.")] = None
    epsilon: Annotated[
        Text,
        option(
            options.SEARCH,
            "SHARE",
            "May lose this share of what the method preserves. Default: 0.01 for predictive, else 0.",
        ),
    ] = None
    all: Annotated[bool, flag("--all", "List every reduct, and the core.", options.SEARCH)] = False
    smallest: Annotated[
        bool, flag("--smallest", "Find a provably shortest reduct, or with prices a cheapest.", options.SEARCH)
    ] = False
    max_reducts: Annotated[int | None, option(options.SEARCH, "N", "With --all, list no more. Default: 1000.")] = None

    def __post_init__(self) -> None:
        if not self.all:
            refuse("has no use without --all", max_reducts=self.max_reducts)


@command
def reduce(
    source: Source,
    search: Search,
    question: Question,
    destination: Destination,
    display: Display,
    gates: Gates,
    method: options.Method = None,
    keep_boundary: KeepBoundary = False,
    seed: options.Seed = 0,
    check: Annotated[
        Text, option(options.SEARCH, "A,B", "Do not search: say whether these are good, and which could go.")
    ] = None,
) -> None:
    """Find the columns that matter. --out writes the table with only the id, those and the decision."""
    if check is not None:
        unused = vars(search) | {"epsilon": None, "out": destination.out, "out_table": destination.out_table}
        refuse("has no use with --check, which only judges a subset", **unused)
    with running(source, display, destination) as run:
        analysis = run.analysis(question)
        analysis.regions().failed_gates(**given(gates))  # a gate that makes no sense must stop the run early
        if check is not None:
            run.show(analysis.check(check, method, keep_boundary=keep_boundary, epsilon=search.epsilon or 0))
            run.stop_at(analysis.regions(check).failed_gates(**given(gates)))
            return
        result = analysis.reduce(method, keep_boundary=keep_boundary, seed=seed, **given(search))
        run.write(result.lines)
        run.show(result)
        run.stop_at(result.failed_gates(**given(gates)))


@command_without("target", "confidence", "bins", "loss", "alpha", "beta", "actions", "radius")
def unions(
    source: Source,
    search: Search,
    question: Question,
    destination: Destination,
    display: Display,
    contradictions: Annotated[
        Path | None, option(options.OUTPUT, "FILE", "Write the pairs that are as good on everything, yet rated worse.")
    ] = None,
    consistency: Annotated[
        Text, option(options.RELATION, "SHARE", "Let a row contradict this share of the rows outside a union.")
    ] = None,
) -> None:
    """Analyse an ordered decision under dominance: every union of classes, the quality, and its reduct."""
    rows_too = destination.out or destination.out_table or not contradictions
    with running(source, display, destination if rows_too else None) as run:
        run.destination = destination
        if contradictions:
            if (
                destination.out
                and Path(destination.out).expanduser().resolve() == contradictions.expanduser().resolve()
            ):
                raise SqlroughError(f"--out and --contradictions both name {contradictions}. Give each its own.")
            run.check_rows(str(contradictions))
        result = run.analysis(replace(question, relation=question.relation or "dominance")).unions(
            consistency=consistency or 0
        )
        found = result.reduce(**given(search))
        run.write(result.lines)
        if contradictions:
            result.contradictions().write(
                contradictions, overwrite=destination.overwrite, verbatim=destination.verbatim
            )
        run.show(Facts(result.to_dict() | asdict(found), f"{result}\n\n{found}"), quiet=str(contradictions) == "-")


@command_without("actions")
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
    seed: options.Seed = 0,
) -> None:
    """Regions, cost and reducts over a grid of δ and of losses."""
    from sqlrough.reducts import sweep as grids

    if deltas:
        refuse("has no use with --deltas", delta=question.delta)
    if losses or random_losses:
        refuse(
            "has no use with --losses or --random-losses", loss=question.loss, alpha=question.alpha, beta=question.beta
        )
    if "monotone" not in methods.lower():
        refuse("has no use without the monotone method", keep_boundary=keep_boundary)
    with running(source, display, destination) as run:
        grid = deltas or question.delta
        priced: list[Any] = [*(losses or []), *grids.random_losses(random_losses, seed)]
        search: dict[str, Any] = {"methods": [] if methods == "none" else methods.split(","), "seed": seed}
        analysis = run.analysis(question)
        shares: Any = grid.split(",") if grid else grids.TENTHS
        shares = [analysis.settings.delta.shown] if str(question.delta).lower() == "auto" else shares
        result = analysis.sweep(shares, priced, keep_boundary=keep_boundary, **search)
        run.write_records(result.points)
        run.show(result)
