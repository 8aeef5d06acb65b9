-- A quantile lies on the line between the two values nearest to it.
WITH ranked AS (
    SELECT player, seconds,
           row_number() OVER (PARTITION BY player ORDER BY seconds) - 1 AS rank,
           count(*) OVER (PARTITION BY player) - 1 AS last
    FROM decisions
)
SELECT player,
       avg(round(seconds * 1e6)) / 1e6 AS mean_seconds,
       sum(seconds * max(0, 1 - abs(rank - 0.5 * last))) AS median_seconds,
       sum(seconds * max(0, 1 - abs(rank - 0.95 * last))) AS p95_seconds
FROM ranked GROUP BY player
