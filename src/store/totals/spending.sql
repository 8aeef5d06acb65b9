-- Dollars are summed as whole numbers, so that the order of the calls cannot show in a total.
WITH priced AS (
    SELECT player, call IS NULL AS in_flight, coalesce(used, 0) AS used,
           CAST(round(coalesce(cost_usd, 0) * 1e12) AS INTEGER) AS known,
           CAST(round((charged_usd - coalesce(cost_usd, 0)) * 1e12) AS INTEGER) AS unknown,
           input_tokens, cached_tokens, output_tokens, reasoning_tokens
    FROM attempts
    WHERE model NOT LIKE 'command/%' -- a program that works out facts is no model
)
SELECT player,
       count(*) AS calls,
       sum(NOT used AND NOT in_flight) AS failed_calls,
       sum(in_flight) AS in_flight_calls,
       sum(known) / 1e12 AS cost_usd,
       sum(known * used) / 1e12 AS used_usd,
       sum(known * (NOT used)) / 1e12 AS failed_usd,
       sum(unknown) / 1e12 AS possibly_billed_usd,
       coalesce(sum(input_tokens), 0) AS input_tokens,
       coalesce(sum(cached_tokens), 0) AS cached_tokens,
       coalesce(sum(output_tokens), 0) AS output_tokens,
       coalesce(sum(reasoning_tokens), 0) AS reasoning_tokens
FROM priced GROUP BY player
