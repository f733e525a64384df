from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sqlrough import Loss, SqlroughError
from sqlrough.theory.losses import Thresholds
from sqlrough.theory.settings import Delta, Settings


def test_default_losses():
    assert Loss().thresholds == Thresholds(Fraction(3, 4), Fraction(1, 4))
    assert Loss.parse("PN = 19, bp=0.7") == Loss(pn=19, bp=Fraction(7, 10))


def test_when_deferring_never_pays_both_thresholds_are_tau():
    assert Loss(bp=3, bn=3, pn=6).thresholds == Thresholds(Fraction(3, 5), Fraction(3, 5))


def test_decimals_mean_what_they_say():
    assert Delta.parse(0.3).quorum(10) == 3
    assert Delta.parse("0.7").quorum(10) == 7
    assert Loss(pn=0.7, bn=0.1, bp=0.2, np=0.5).thresholds.alpha == Fraction(3, 4)


def sides(thresholds, support, total):
    return support >= thresholds.alpha * total, support <= thresholds.beta * total


@given(st.fractions(0, 1), st.fractions(0, 1), st.integers(1, 25))
def test_shortened_thresholds_judge_every_count_alike(first, second, rows):
    thresholds = Thresholds(max(first, second) or Fraction(1), min(first, second))
    short = thresholds.for_counts(rows)
    assert max(short.alpha.denominator, short.beta.denominator) <= rows
    for total in range(rows + 1):
        assert all(sides(short, n, total) == sides(thresholds, n, total) for n in range(total + 1))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"loss": "bp=5"}, "0 ≤ pp ≤ bp < np"),
        ({"loss": "nn=2"}, "0 ≤ nn ≤ bn < pn"),
        ({"loss": "px=2"}, "no 'px'"),
        ({"loss": "pn=5,pn=6"}, "twice"),
        ({"loss": "pn=1e999999999"}, "must be a number"),
        ({"alpha": 0.8}, "give both"),
        ({"alpha": 0.2, "beta": 0.5}, "impossible"),
        ({"alpha": 1, "beta": 0, "loss": "pn=5"}, "cannot go with"),
        ({"delta": 0}, "above 0"),
        ({"bins": 1}, "--bins"),
        ({"relation": "dominence"}, "Did you mean 'dominance'"),
        ({"confidence": "two-sided"}, "needs --relation dominance"),
    ],
)
def test_bad_options_name_the_fix(options, message):
    with pytest.raises(SqlroughError, match=message):
        Settings.parse(**options)


TEXTS = st.text() | st.text("pnb=,0123456789./e-+ ")


@given(st.sampled_from(["relation", "delta", "loss", "alpha", "confidence", "bins", "missing"]), TEXTS)
def test_any_text_gives_settings_or_our_own_error(option, text):
    try:
        settings = Settings.parse(**{option: text} | ({"beta": text} if option == "alpha" else {}))
    except SqlroughError as error:
        assert "-" in str(error) or "loss" in str(error)
    else:
        assert 0 <= settings.thresholds.beta <= settings.thresholds.alpha <= 1
