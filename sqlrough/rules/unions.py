"""The "at least" and "at most" rules of an ordered decision. Each cut between two classes has a list of its own."""

from dataclasses import replace

from sqlrough.engines import DuckDB
from sqlrough.models import MatchingModel
from sqlrough.models.container import with_file
from sqlrough.rules import cover
from sqlrough.rules.ordering import as_list
from sqlrough.rules.rule import Rule
from sqlrough.theory import Region

_DECIDING = (Region.POSITIVE, Region.NEGATIVE)


def rules_of(engine: DuckDB, model: MatchingModel, most: int, min_support: int) -> tuple[list[Rule], bool]:
    """A rule's `concept` is its cut: the lowest class of the union that it accepts or rejects."""
    evidence, rules, capped = model.evidence(engine), list[Rule](), False
    for cut, label in enumerate(model.labels[1:], 1):
        sizes, target = (sum(model.class_sizes[cut:]), sum(model.class_sizes[:cut])), f">={label}"
        union = replace(
            model, options=model.options | {"target": target}, labels=(target,), class_sizes=sizes, ordered=False
        )
        union = with_file(engine, union, engine.query("ordered/union", evidence=evidence, cut=cut))
        found, more = cover.rules_of(engine, union, max(most // (len(model.labels) - 1), 1), min_support, _DECIDING)
        rules += (replace(rule, concept=cut) for rule in as_list(engine, union, found, min_support, _DECIDING))
        capped |= more
    return rules, capped
