"""What each plan's work takes, in processor seconds. benchmarks/costs.py refits these. They steer speed, never results."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Cost:
    statement: float
    """For planning and starting one statement."""
    unit: float
    """For one unit of the plan's work."""

    def of(self, statements: float, units: float) -> float:
        return self.statement * statements + self.unit * units


@dataclass(frozen=True)
class Costs:
    hash_join: Cost = Cost(0.006, 2e-8)
    hashed_pair: Cost = Cost(0, 4e-9)
    windows: Cost = Cost(0.003, 1e-7)


COSTS = Costs()
