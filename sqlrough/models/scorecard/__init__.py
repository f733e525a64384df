"""The scorecard: points, summed over a few small tables of granules."""
