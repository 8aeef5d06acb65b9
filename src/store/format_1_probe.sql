-- What a probe's file needs beside format_1.sql. It kept its answers as games of one action, or of
-- none for a forfeit. Other files go without these views, so that an upgrade does not copy their games.

CREATE TEMP VIEW games AS
SELECT * FROM main.games WHERE false;

CREATE TEMP VIEW answers AS
SELECT id, block + 1 AS position, json_extract(players, '$[0]') AS player,
       iif(length(actions) = 0, NULL,
           16 * instr('123456789ABCDEF', substr(hex(actions), 1, 1)) +
           instr('123456789ABCDEF', substr(hex(actions), 2, 1))) AS action
FROM main.games;
