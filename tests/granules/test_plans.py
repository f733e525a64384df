"""Every plan gives what the reference gives."""

import pytest

from sqlrough.granules.plans import base, bitmap, pigeonhole

from samples import KINDS, assert_agrees, lines_of, sample

PLANS = ["auto", "plain", "bitmap"]


@pytest.mark.parametrize("plan", PLANS)
@pytest.mark.parametrize("seed", range(40))
@pytest.mark.engines(every=61)
def test_random_tables(seed, plan):
    table = sample(seed)
    regions, reference = table.analysis(plan).regions(), table.reference()
    assert_agrees(regions, reference)
    assert lines_of(regions.df(per_class=True)) == reference.lines(per_class=True)


@pytest.mark.parametrize("rows", [62, 63, 64, 125, 126, 127])
@pytest.mark.parametrize("delta", [1, 0.6])
def test_sizes_on_either_side_of_a_word_and_a_block(rows, delta, monkeypatch):
    monkeypatch.setattr(bitmap.BitmapJoin, "_layout", lambda _, size, circuit: bitmap.Layout(2, circuit.lane_bits))
    table = sample(rows, rows, ["real"] * 4, levels=40, classes=1, gaps=0, copies=0, relation="dominance", delta=delta)
    assert_agrees(table.analysis("bitmap").regions(), table.reference())


@pytest.mark.parametrize("seed", range(24))
@pytest.mark.engines(every=23)
def test_bitmap_join_as_it_runs_on_large_tables(seed, monkeypatch):
    """Wide blocks, bundles of several digits, and many slices."""
    circuit = bitmap.Circuit
    monkeypatch.setattr(bitmap, "Circuit", lambda *arguments: circuit(*arguments[:-1], most_keys=[64, 1024][seed % 2]))
    monkeypatch.setattr(bitmap.BitmapJoin, "_layout", lambda _, size, circuit: bitmap.Layout(3, circuit.lane_bits))
    monkeypatch.setattr(base.JoinPlan, "slices", lambda *_: 9 if seed % 6 == 0 else 2)
    table = sample(seed, rows=110, levels=[3, 9, 95][seed % 3], classes=3, bins=None)
    assert_agrees(table.analysis("bitmap").regions(), table.reference())


@pytest.mark.parametrize("by_ranges", [False, True])
@pytest.mark.parametrize("relation", ["dominance", "tolerance"])
@pytest.mark.parametrize("seed", range(6))
def test_long_codes_by_digits_and_by_ranges(seed, relation, by_ranges, monkeypatch):
    """More values than a cell has codes, beside short codes, and in every fourth table enough of them for stages."""
    circuit, layout = bitmap.Circuit, bitmap.Layout
    monkeypatch.setattr(bitmap, "Circuit", lambda *given: circuit(*given[:-2], by_ranges, given[-1]))
    monkeypatch.setattr(bitmap.BitmapJoin, "_layout", lambda _, size, own: layout(1 + seed % 2, own.lane_bits))
    monkeypatch.setattr(base.JoinPlan, "slices", lambda *_: 1 + seed % 3)
    kinds = ["real"] * 12 if seed % 4 == 0 else ["real", "interval", "nominal", "fuzzy"][: 1 + seed % 5]
    own = {"radius": ["0.1", "0.6"][seed % 2], "confidence": None, "low": ()} if relation == "tolerance" else {}
    table = sample(seed, 90, kinds, levels=[126, 900][seed % 2], copies=0, relation=relation, **own)
    regions = table.analysis("bitmap").regions()
    assert ("range_directory" in regions.sql) == by_ranges
    assert_agrees(regions, table.reference())


@pytest.mark.parametrize("seed", range(6))
def test_a_batch_of_subsets_by_ranges(seed, monkeypatch):
    circuit = bitmap.Circuit
    monkeypatch.setattr(bitmap, "Circuit", lambda *given: circuit(*given[:-2], True, given[-1]))
    table = sample(seed, 60, ["real"] * 4, levels=300, relation="dominance")
    assert table.reference().good("positive", table.subset(table.analysis("bitmap").reduce("positive").reduct))


@pytest.mark.parametrize("plan", PLANS)
@pytest.mark.parametrize("relation", ["equality", "dominance"])
@pytest.mark.engines(every=6)
def test_sets_of_hundreds_of_elements(plan, relation):
    table = sample(1, 30, ["set", "real"], levels=200, gaps=0.1, relation=relation, delta=1)
    whole = table.rows[0][0]
    # Random sets this large never nest, so add some that do.
    table.rows += [(frozenset(sorted(whole)[:size]), 0.0) for size in (0, 1, 60, 62, 90)]
    table.decisions += [0, 5, 0, 5, 0]
    assert_agrees(table.analysis(plan).regions(), table.reference())


@pytest.mark.parametrize(
    ("plan", "relation", "delta"),
    [("auto", "equality", 1), ("bitmap", "equality", 0.5), ("bitmap", "dominance", 0.7), ("plain", "dominance", 0.7)],
)
@pytest.mark.slow
def test_more_attributes_than_a_word_has_bits(plan, relation, delta):
    table = sample(2, 25, [*KINDS[:3]] * 45, levels=2, gaps=0.05, relation=relation, delta=delta, missing="value")
    assert_agrees(table.analysis(plan).regions(), table.reference())


@pytest.mark.parametrize("seed", range(16))
@pytest.mark.engines(every=16)
def test_pigeonhole(seed, monkeypatch):
    # As if ever more groups paid, up to some number.
    monkeypatch.setattr(pigeonhole.Pigeonhole, "_meeting", lambda *given: 1.0 * (given[-1].agreeing < seed % 4))
    kinds = ["nominal", "real", "ordinal", "set"] * [1, 2, 3, 12][seed % 4]
    delta = [0.9, 0.75, 0.5][seed % 3]
    table = sample(seed, 50, kinds, levels=[2, 3, None][seed % 3], relation="equality", delta=delta, missing="value")
    regions = table.analysis("pigeonhole").regions()
    assert "x.key_k0 = y.key_k0" in regions.sql
    assert_agrees(regions, table.reference())


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.engines(every=12)
def test_pair_table(seed):
    table = sample(seed)
    reference = table.reference()
    expected = [
        (reference.numbers[x], reference.numbers[y])
        for x in reference.universe
        for y in sorted(reference.granule(x, reference.everything))
    ]
    assert list(table.analysis().relation().df().itertuples(index=False, name=None)) == expected


@pytest.mark.parametrize("seed", range(8))
def test_regions_of_a_subset(seed):
    table = sample(seed, rows=30)
    analysis = table.analysis()
    for names in ([], table.names[::2]):
        assert_agrees(analysis.regions(names), table.reference(), table.subset(names))


@pytest.mark.parametrize("seed", range(40))
@pytest.mark.engines(every=19)
def test_running_sums(seed):
    kinds = [["real"], ["real", "fuzzy"], ["interval"], ["ordinal", "real"], ["intuitionistic"]][seed % 5]
    fixed = {"missing": "value"} if (nominal := ["nominal"] * (seed % 3)) else {}
    table = sample(seed, 60, kinds + nominal, levels=[2, 5, 70, 3][seed % 4], relation="dominance", delta=1, **fixed)
    regions = table.analysis("windows").regions()
    assert "OVER ahead" in regions.sql
    assert_agrees(regions, table.reference())


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.engines(every=12)
def test_a_sweep_counts_many_values_of_delta_in_one_join(seed):
    table = sample(seed, 40, [*KINDS[:3]] * 2, levels=3)
    for point in table.analysis("bitmap").sweep(["weak", 0.3, 0.5, 0.8, 1], methods=()).points:
        table.options["delta"] = point["delta"]
        expected = table.reference().summary()
        for name in ("positive", "boundary", "cost", "loo_loss"):
            assert point[name] == pytest.approx(expected[name])
