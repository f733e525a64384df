{# Reads verdicts. Yields the profiles as cases of one class, since granule sizes do not depend on the decision. #}
SELECT {{ words | join(", ") }}, 0 AS class, profile_rows AS weight, size FROM {{ verdicts }} AS verdicts
