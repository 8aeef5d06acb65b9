-- A router's first player keeps its answers one level down. CROSS JOIN reads the decisions once.
WITH answers AS (
    SELECT player, question.key AS question, answer.value >= 0.5 AS said,
           json_extract(question.value, '$.truths[' || answer.key || ']') AS truth
    FROM decisions
         CROSS JOIN (SELECT '$.checks' AS place UNION ALL SELECT '$.first.checks'),
         json_each(details, place) AS question,
         json_each(question.value, '$.answers') AS answer
    WHERE instr(details, '"checks"') AND answer.value IS NOT NULL
)
SELECT player, question,
       count(*) AS answers,
       avg(said = truth) AS accuracy,
       max(avg(truth), 1 - avg(truth)) AS commoner_answer_rate
FROM answers WHERE truth IS NOT NULL GROUP BY player, question
