SELECT created_at, program_version,
       strftime('%Y-%m-%dT%H:%M:%SZ', (SELECT min(sent_at) FROM calls), 'unixepoch') AS first_call,
       strftime('%Y-%m-%dT%H:%M:%SZ', (SELECT max(sent_at) FROM calls), 'unixepoch') AS last_call
FROM run
