"""The rules of either model, in the order that they apply."""

from fractions import Fraction

from sqlrough.columns import TypedTable
from sqlrough.engines import DuckDB, Rel
from sqlrough.models import Scorecard, feature_rows
from sqlrough.models.predict import AnyModel
from sqlrough.rules import cover, pruning
from sqlrough.rules.rule import Rule
from sqlrough.theory import Concepts, Missing, Region, whole


def find_rules(engine: DuckDB, model: AnyModel, max_rules: int | None, min_support: int) -> tuple[list[Rule], bool]:
    """Also whether `max_rules` left rows uncovered."""
    most = None if max_rules is None else whole(max_rules, "--max-rules", 1, 10**5)
    min_support = whole(min_support, "--min-support", 1, 10**12)
    if isinstance(model, Scorecard):
        rules, capped = pruning.rules_of(model, most or pruning.MOST_RULES, min_support), False
    else:
        rules, capped = cover.rules_of(engine, model, most or cover.MOST_RULES, min_support)
    deciding = (Region.POSITIVE, Region.NEGATIVE) if model.concepts.targeted else (Region.POSITIVE,)
    rules.sort(key=lambda rule: (rule.region not in deciding, -Fraction(rule.support + 1, rule.covered + 2)))
    return rules, capped


def decided_by_rules(
    max_rules: int | None,
    min_support: int,
    model: AnyModel,
    table: TypedTable,
    leading: dict[str, str],
    concepts: Concepts,
) -> Rel:
    """Each row of the table with the class and region of the first rule that it meets."""
    rules, _ = find_rules(DuckDB.of(table.engine), model, max_rules, min_support)
    form = {"rules": rules, "features": model.features, "wild": model.settings.missing is Missing.MATCH}
    rows = feature_rows(table, model.features)
    return table.engine.query(
        "rules/decided", rows=rows, cells=table.cells.rel, leading=leading, concepts=concepts, **form
    )
