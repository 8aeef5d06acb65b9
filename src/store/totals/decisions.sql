-- Means are of whole numbers, so that the order of the rows cannot show in them.
WITH tried AS (
    SELECT player,
           sum(result = 'cut-off' AND NOT used) AS asked_again,
           max(used AND cost_usd IS NULL) AS unpriced
    FROM attempts GROUP BY player
)
SELECT player,
       count(*) AS decisions,
       sum(invalid_answers) AS invalid_answers,
       sum(illegal) AS illegal_answers,
       sum(unreadable) AS unreadable_answers,
       sum(cut_off) + coalesce(asked_again, 0) AS cut_off_answers,
       sum(refused) AS refused_answers,
       sum(defaulted) AS default_moves,
       sum(dealt_in) AS default_move_deal_ins,
       iif(unpriced, NULL, avg(round(cost_usd * 1e12)) / 1e9) AS usd_per_1000_decisions,
       avg(option_picked = 0) AS first_option_rate,
       avg(iif(option_picked IS NULL, NULL, round(1e9 / options))) / 1e9 AS first_option_chance
FROM decisions LEFT JOIN tried USING (player) GROUP BY player
