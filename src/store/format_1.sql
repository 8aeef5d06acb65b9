-- A file of format 1, as format 2: one view for each table of schema.sql whose columns or rows differ
-- from what such a file holds. Inside a view, main.NAME is the old table. A table that is new and
-- starts empty needs no view. Readers query these views, and the first write turns them into tables;
-- see file/upgrade.h. A view that reads one table, without grouping, keeps that table's indexes.

CREATE TEMP VIEW run AS
SELECT *, 0 AS log_in_use FROM main.run;

CREATE TEMP VIEW revisions AS
SELECT *, 1 AS verdict_rules FROM main.revisions;

CREATE TEMP VIEW decisions AS
SELECT *, illegal + unreadable + cut_off + refused AS invalid_answers FROM main.decisions;

-- Format 1 kept no coefficients. Version 1 of the fit gives the figures that it reported.
CREATE TEMP VIEW reviews AS
SELECT *, 1 AS judge_version, 1 AS luck_version, 1 AS coefficient_version, NULL AS coefficients,
       0 AS ungraded_seats
FROM main.reviews;

CREATE TEMP VIEW grades AS
SELECT *, NULL AS standard_error, NULL AS placement_loss, NULL AS kind, NULL AS option_values
FROM main.grades;

CREATE TEMP VIEW positions AS
SELECT *, 1.0 AS weight, NULL AS played, NULL AS played_by FROM main.positions;

CREATE TEMP VIEW move_grades AS
SELECT *, 1 AS judge_version, NULL AS standard_error, NULL AS placement_loss, NULL AS kind,
       NULL AS option_values
FROM main.move_grades;
