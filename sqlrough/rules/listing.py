"""The rules of either model, in the order that they apply."""

from sqlrough.columns import TypedTable
from sqlrough.engines import DuckDB, Rel
from sqlrough.errors import SqlroughError
from sqlrough.models import Scorecard, feature_rows
from sqlrough.models.predict import AnyModel
from sqlrough.rules import cover, pruning, unions
from sqlrough.rules.ordering import as_list
from sqlrough.rules.rule import Rule
from sqlrough.theory import Concepts, Missing, whole


def find_rules(
    engine: DuckDB, model: AnyModel, max_rules: int | None, min_support: int | None
) -> tuple[list[Rule], bool]:
    """Also whether `max_rules` left rows uncovered."""
    most = None if max_rules is None else whole(max_rules, "--max-rules", 1, 10**5)
    least = None if min_support is None else whole(min_support, "--min-support", 1, 10**12)
    if isinstance(model, Scorecard):
        return pruning.rules_of(model, most, least), False
    if model.ordered:
        return unions.rules_of(engine, model, most or cover.MOST_RULES, least or 1)
    rules, capped = cover.rules_of(engine, model, most or cover.MOST_RULES, least or 1)
    return as_list(engine, model, rules, least or 1), capped


def decided_by_rules(
    max_rules: int | None,
    min_support: int | None,
    model: AnyModel,
    table: TypedTable,
    leading: dict[str, str],
    concepts: Concepts,
) -> Rel:
    """Each row of the table with the class and region of the first rule that it meets."""
    if model.ordered:
        raise SqlroughError(
            "--rules needs one list of rules, and an ordered model has one for each cut. Give --target."
        )
    rules, _ = find_rules(DuckDB.of(table.engine), model, max_rules, min_support)
    form = {"rules": rules, "features": model.features, "wild": model.settings.missing is Missing.MATCH}
    rows = feature_rows(table, model.features)
    return table.engine.query(
        "rules/decided", rows=rows, cells=table.cells.rel, leading=leading, concepts=concepts, **form
    )
