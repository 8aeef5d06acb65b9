WITH phased AS (
    SELECT player, phase, turn, handed_over, round(seconds * 1e6) AS microseconds
    FROM decisions WHERE phase IS NOT NULL
    UNION ALL
    SELECT player, 'all', NULL, handed_over, round(seconds * 1e6) FROM decisions
)
SELECT player, phase,
       count(*) AS decisions,
       sum(handed_over) AS handed_over,
       avg(handed_over) AS hand_over_rate,
       avg(iif(handed_over, NULL, microseconds)) / 1e6 AS kept_seconds,
       avg(iif(handed_over, microseconds, NULL)) / 1e6 AS handed_over_seconds
FROM phased GROUP BY player, phase ORDER BY player, avg(turn) NULLS LAST
