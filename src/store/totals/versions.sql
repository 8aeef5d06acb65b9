SELECT name, model, model_version AS version,
       count(*) AS calls,
       strftime('%Y-%m-%dT%H:%M:%SZ', min(sent_at), 'unixepoch') AS first_call,
       strftime('%Y-%m-%dT%H:%M:%SZ', max(sent_at), 'unixepoch') AS last_call
FROM calls JOIN outcomes ON call = calls.id JOIN players ON players.id = player
WHERE used AND model_version IS NOT NULL
GROUP BY player, model, model_version ORDER BY player, model, min(sent_at)
