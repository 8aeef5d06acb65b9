-- The run file. docs/run-file.md describes it; file/upgrade.c adds the views that depend on the game.
-- format_1.sql shows an older file in this shape.

CREATE TABLE run (
    game TEXT NOT NULL,
    created_at TEXT NOT NULL,
    program_version TEXT NOT NULL,
    shard TEXT, -- "I/N" if the file holds one share of the blocks
    log_in_use INTEGER NOT NULL DEFAULT 0 -- 1 while the latest writes may be in RUN.db-wal alone
);

CREATE TABLE revisions ( -- the experiment as created, then as each extension left it
    id INTEGER PRIMARY KEY,
    created_at TEXT NOT NULL,
    program_version TEXT NOT NULL,
    experiment TEXT NOT NULL,
    verdict_rules INTEGER NOT NULL -- their version, which the comparisons that it adds keep
);

CREATE TABLE players (
    id INTEGER PRIMARY KEY, -- from 0
    name TEXT NOT NULL,
    fingerprint TEXT -- of its choices and requests in fixed positions
);

CREATE TABLE rulesets (
    id INTEGER PRIMARY KEY,
    rules TEXT NOT NULL UNIQUE
);

CREATE TABLE games ( -- finished ones
    id INTEGER PRIMARY KEY,
    table_id INTEGER NOT NULL,
    block INTEGER NOT NULL,
    players TEXT NOT NULL, -- JSON: a player for each seat
    ending INTEGER NOT NULL, -- 0 played out, 1 forfeit, 2 cut short
    digest INTEGER NOT NULL,
    tallies TEXT NOT NULL, -- JSON: a list of counters for each seat
    patterns TEXT NOT NULL, -- JSON: a list of pattern numbers for each seat, one per occurrence
    ruleset INTEGER NOT NULL,
    seed INTEGER NOT NULL,
    deal INTEGER NOT NULL,
    position BLOB NOT NULL,
    actions BLOB NOT NULL,
    source TEXT -- of an imported game
);

CREATE TABLE waiting_games ( -- unfinished ones, up to their latest call
    id INTEGER PRIMARY KEY,
    actions BLOB NOT NULL
);

CREATE TABLE calls ( -- one row per attempt, written before it is sent
    id INTEGER PRIMARY KEY,
    game INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    decision INTEGER NOT NULL, -- counts the seat's own unforced decisions, from 0
    step INTEGER NOT NULL,
    attempt INTEGER NOT NULL,
    player INTEGER NOT NULL,
    model TEXT NOT NULL,
    request_hash TEXT NOT NULL,
    sent_at REAL NOT NULL, -- Unix time
    reserved_usd REAL NOT NULL,
    UNIQUE (game, seat, decision, step, attempt)
);

CREATE TABLE outcomes ( -- a call without one was in flight when its run ended
    call INTEGER PRIMARY KEY,
    result TEXT NOT NULL, -- replied, cut-off, rate-limited, fault, unreachable, fatal
    used INTEGER NOT NULL, -- 1 if the player was given the reply
    status INTEGER NOT NULL,
    cost_usd REAL, -- NULL if unknown: then up to reserved_usd may have been billed
    seconds REAL NOT NULL,
    input_tokens INTEGER NOT NULL,
    cached_tokens INTEGER NOT NULL,
    output_tokens INTEGER NOT NULL,
    reasoning_tokens INTEGER NOT NULL,
    model_version TEXT,
    problem TEXT
);

-- charged_usd is what counts against the budget.
CREATE VIEW attempts AS
SELECT *, coalesce(cost_usd, reserved_usd) AS charged_usd FROM calls LEFT JOIN outcomes ON call = id;

-- The long texts stand apart, so that totals do not read them.
CREATE TABLE replies (call INTEGER PRIMARY KEY, body TEXT NOT NULL);

-- Most of a request repeats earlier ones. It is the start of a base request, then its own rest, and
-- then a list of pieces, such as a prompt's lines, that other requests may list too.
CREATE TABLE base_requests (id INTEGER PRIMARY KEY, body BLOB NOT NULL);
CREATE TABLE request_parts (
    call INTEGER PRIMARY KEY,
    base_request INTEGER NOT NULL,
    shared_bytes INTEGER NOT NULL,
    rest TEXT NOT NULL
);
CREATE TABLE pieces (id INTEGER PRIMARY KEY, body TEXT NOT NULL);
CREATE TABLE request_pieces (
    call INTEGER PRIMARY KEY,
    first_piece INTEGER NOT NULL,
    numbers TEXT NOT NULL -- JSON: each piece's id, less first_piece
);

-- CROSS JOIN keeps the pieces in the order of the list.
CREATE VIEW requests AS
SELECT call,
       CAST(substr(body, 1, shared_bytes) AS TEXT) || rest ||
       coalesce((SELECT group_concat(pieces.body, '') FROM json_each(numbers) AS listed
                 CROSS JOIN pieces ON pieces.id = first_piece + listed.value), '') AS body
FROM request_parts JOIN base_requests ON id = base_request LEFT JOIN request_pieces USING (call);

CREATE TABLE decisions ( -- those that took a call
    game INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    decision INTEGER NOT NULL,
    turn INTEGER NOT NULL, -- the place of its action in the game's list, from 1
    player INTEGER NOT NULL,
    phase TEXT,
    move TEXT, -- NULL for a forfeit
    options INTEGER NOT NULL,
    option_picked INTEGER, -- from 0, as shown; NULL if the model picked none
    confidence REAL,
    handed_over INTEGER NOT NULL,
    defaulted INTEGER NOT NULL,
    dealt_in INTEGER NOT NULL, -- a default move gave another seat its win
    illegal INTEGER NOT NULL,
    unreadable INTEGER NOT NULL,
    cut_off INTEGER NOT NULL,
    refused INTEGER NOT NULL,
    seconds REAL NOT NULL, -- service time and cost of the replies that the player was given
    cost_usd REAL NOT NULL,
    reason TEXT,
    details TEXT, -- JSON
    invalid_answers INTEGER NOT NULL, -- of every kind
    PRIMARY KEY (game, seat, decision)
);

CREATE TABLE reviews (
    game INTEGER PRIMARY KEY,
    rollouts INTEGER NOT NULL, -- this and the next are 0 if they were left to the judge
    exact_from INTEGER NOT NULL,
    graded INTEGER NOT NULL,
    ungraded_seats INTEGER NOT NULL DEFAULT 0, -- bit n: the grades leave seat n out
    stand_ins TEXT NOT NULL, -- JSON: for each seat, what its reference was fitted to
    luck TEXT, -- JSON, in thousandths: each seat's luck in points, then in placement
    judge_version INTEGER NOT NULL, -- of the game's grades; two versions are never mixed in a figure
    luck_version INTEGER NOT NULL, -- of the estimator; all are unbiased, so they may be mixed
    coefficient_version INTEGER NOT NULL, -- of the fit that gives the next
    coefficients TEXT -- JSON, ordered as luck: the share of it that adjusted results take out
);

CREATE TABLE stretches ( -- luck hand by hand
    game INTEGER NOT NULL,
    last_turn INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    score_luck REAL NOT NULL,
    placement_luck REAL NOT NULL,
    PRIMARY KEY (game, last_turn, seat)
) WITHOUT ROWID;

CREATE TABLE grades ( -- of unforced decisions
    game INTEGER NOT NULL,
    turn INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    player INTEGER NOT NULL,
    phase TEXT NOT NULL,
    best INTEGER NOT NULL, -- an action code
    loss REAL, -- against that action; NULL if it cannot be told
    exact INTEGER NOT NULL,
    occasions INTEGER NOT NULL, -- bit n: the seat could have made the game's nth kind of mistake
    marks INTEGER NOT NULL, -- and did
    standard_error REAL, -- of the loss; this and the rest are NULL if the judge does not give them
    placement_loss REAL,
    kind TEXT, -- of mistake
    option_values TEXT, -- JSON: what the judge made of each option
    PRIMARY KEY (game, turn)
) WITHOUT ROWID;

CREATE TABLE positions ( -- of a probe
    id INTEGER PRIMARY KEY,
    label TEXT NOT NULL,
    family INTEGER NOT NULL, -- equal for positions from one deal
    bots TEXT NOT NULL, -- JSON: for each seat, the bot that made its moves, or null
    ruleset INTEGER NOT NULL,
    weight REAL NOT NULL, -- in a mean; 1 except in a rating
    played INTEGER, -- the action that followed in the stored game that it was taken from
    played_by TEXT
);

CREATE TABLE worlds ( -- records that lead to a position; players get number 0
    position INTEGER NOT NULL,
    world INTEGER NOT NULL,
    seed INTEGER NOT NULL,
    deal INTEGER NOT NULL,
    start BLOB NOT NULL,
    actions BLOB NOT NULL,
    PRIMARY KEY (position, world)
);

CREATE TABLE answers ( -- of a probe; calls, decisions and waiting_games take this id for a game's
    id INTEGER PRIMARY KEY,
    position INTEGER NOT NULL,
    player INTEGER NOT NULL,
    action INTEGER -- NULL for a forfeit
);

CREATE TABLE move_grades ( -- of the moves chosen in a probe
    position INTEGER NOT NULL,
    action INTEGER NOT NULL,
    best INTEGER NOT NULL,
    loss REAL,
    exact INTEGER NOT NULL,
    rollouts INTEGER NOT NULL,
    exact_from INTEGER NOT NULL,
    judge_version INTEGER NOT NULL,
    standard_error REAL, -- this and the rest are as in grades
    placement_loss REAL,
    kind TEXT,
    option_values TEXT,
    PRIMARY KEY (position, action)
) WITHOUT ROWID;

CREATE TABLE imitations ( -- of a rating's players, kept so that reports need not play them again
    digest TEXT PRIMARY KEY, -- of all that it was made from
    loss REAL NOT NULL,
    rating REAL NOT NULL,
    placement REAL
) WITHOUT ROWID;

CREATE VIEW call_log AS
SELECT game, seat, decision, step, attempt, players.name AS player, model, model_version,
       strftime('%Y-%m-%dT%H:%M:%fZ', sent_at, 'unixepoch') AS sent_at,
       coalesce(result, 'in-flight') AS result, coalesce(used, 0) AS used, status, problem, seconds,
       input_tokens, cached_tokens, output_tokens, reasoning_tokens, cost_usd, charged_usd,
       (SELECT body FROM requests WHERE requests.call = attempts.id) AS request,
       (SELECT body FROM replies WHERE replies.call = attempts.id) AS reply
FROM attempts JOIN players ON players.id = attempts.player;
