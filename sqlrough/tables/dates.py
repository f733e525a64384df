"""Dates and times written as text."""

from sqlrough.engines.base import Engine
from sqlrough.errors import SqlroughError
from sqlrough.tables.cells import Cells, Family, Field
from sqlrough.tables.checks import refuse_cell
from sqlrough.tables.columns import Value
from sqlrough.tables.options import DateOrder
from sqlrough.tables.shapes import Words

# Marks between the parts have become blanks by now. %y goes first because %Y would read 24 as the year 24.
_DAY_AND_MONTH = {DateOrder.DMY: "%d %m", DateOrder.MDY: "%m %d"}
_NAMED_MONTH = ("%d %b", "%d %B", "%b %d", "%B %d")
_CLOCKS = (" %H:%M", " %H:%M:%S", " %I:%M %p", " %I:%M:%S %p")


def read_dates(engine: Engine, cells: Cells, words: Words, field: Field, word: str, order: DateOrder | None) -> Value:
    sql, name, shapes = engine.macros("macros/text"), field.name, words.shapes[field.sql]
    timed = any(shape.timed for shape in shapes.values())

    if engine.distributed and shapes.keys() & {"date", "clock"}:
        raise SqlroughError(
            f"On Spark, text in {name!r} can be a date only as 2024-12-31. Cast the column to a date or a number "
            f"first, or give --kinds '{name}=nominal'."
        )

    def parsed(order: DateOrder) -> str:
        days = [f"{day} {year}" for day in (_DAY_AND_MONTH[order], *_NAMED_MONTH) for year in ("%y", "%Y")]
        formats = [day + clock for day in (*days, "%Y %m %d") for clock in ("", *(_CLOCKS if timed else ()))]
        return f"CASE WHEN {sql.year_first(word)} THEN {sql.iso_date(word)} ELSE {sql.date(word, formats)} END"

    quick = not timed and not shapes.keys() & {"date", "clock"}
    if "clock" in shapes:
        readings, type = [sql.clock(word)], "TIME"
    elif quick:
        readings, type = [f"try_cast({word} AS DATE)"], "DATE"
    else:
        orders = [order] if order else list(DateOrder)
        readings = [parsed(each) for each in orders] if "date" in shapes else [sql.iso_date(word)]
        type = "TIMESTAMP" if timed else "DATE"
    fitting = [each for each in readings if not words.any(field.sql, f"{word} IS NOT NULL AND {each} IS NULL")]
    if not fitting:
        problem = (
            f"is no date or time, read like the others. Mend it, or see --date-order and --kinds '{name}=nominal'."
        )
        refuse_cell(engine, cells, name, word, f"{word} IS NOT NULL AND {readings[0]} IS NULL", problem)
    if len(fitting) == 2 and words.any(field.sql, differ := f"{fitting[0]} <> {fitting[1]}"):
        problem = "could be day first or month first. Give --date-order dmy or --date-order mdy."
        refuse_cell(engine, cells, name, word, differ, problem)
    return Value(sql.cast(fitting[0], type), Family.MOMENT, type, None if quick else field.sql)
