"""Sentences that several results share."""

from sqlrough.results.blocks import number
from sqlrough.theory import Concepts, Loss, Region, Settings

PAPERS = "This is the papers' model, which describes these rows."


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def confidence(value: float) -> str:
    """Rounding must not claim certainty.

    >>> confidence(0.123456), confidence(0.99999), confidence(1)
    ('0.1235', 'over 0.9999', '1')
    """
    return "over 0.9999" if 0.9999 < value < 1 else f"{value:.4g}"


def meaning_of_actions(concepts: Concepts) -> list[str]:
    """The target is often the bad outcome, and accepting then reads the wrong way round."""
    if not concepts.targeted or concepts.actions:
        return []
    inside, outside = concepts.names
    return [f"Accept means '{inside}', and reject means '{outside}'. --actions gives them your own names."]


def stakes(settings: Settings, concepts: Concepts) -> list[str]:
    """The losses in the user's own class names, if there are any.

    >>> stakes(Settings.parse(loss="np=9"), Concepts(("bad",), "VARCHAR", True, rest="ok"))
    ["It costs 4 to accept as 'bad' a row that is 'ok' (pn), 9 to reject one that is 'bad' (np), and 1 to defer one."]
    """
    if (loss := settings.loss) is None:
        return []
    shown = {name: number(float(getattr(loss, name))) for name in Loss.__annotations__}
    if not concepts.targeted:
        parts = [f"{shown['pn']} to decide on the wrong class (pn)"]
        parts += [f"{shown['pp']} on the right one (pp)"] * bool(loss.pp)
        parts += [f"{shown['bp']} to leave a row undecided (bp)"]
    else:
        (inside, outside), (accept, defer, reject) = concepts.names, map(concepts.words, Region)
        as_what = "" if concepts.actions else f"as '{inside}' "
        parts = [f"{shown['pn']} to {accept} {as_what}a row that is '{outside}' (pn)"]
        parts += [f"{shown['np']} to {reject} one that is '{inside}' (np)"]
        parts += [f"{shown['pp']} to {accept} one that is '{inside}' (pp)"] * bool(loss.pp)
        parts += [f"{shown['nn']} to {reject} one that is '{outside}' (nn)"] * bool(loss.nn)
        each_side = f" that is '{inside}' (bp), but {shown['bn']} if it is '{outside}' (bn)"
        parts += [f"{shown['bp']} to {defer} one{each_side * (loss.bp != loss.bn)}"]
    sentences = [f"It costs {', '.join(parts[:-1])}, and {parts[-1]}."]
    if (share := settings.review_share) is not None:
        sentences.append(f"The thresholds are set to defer at most {number(float(100 * share))}% of the rows.")
    return sentences
