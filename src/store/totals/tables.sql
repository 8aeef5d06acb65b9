-- What each table's finished games cost. The row without a table is the games still unfinished.
WITH spent AS (
    SELECT game, sum(CAST(round(coalesce(cost_usd, 0) * 1e12) AS INTEGER)) AS cost
    FROM calls JOIN outcomes ON call = calls.id GROUP BY +game -- sorting is faster than the index
)
SELECT table_id, sum(cost) / 1e12 AS cost_usd
FROM spent LEFT JOIN games ON games.id = game GROUP BY table_id
