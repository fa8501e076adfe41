-- sql_select_limit reaches only the outermost query, and yields to its own limit.
SET sql_select_limit = 2
SELECT id FROM users ORDER BY id DESC
SELECT id FROM users ORDER BY id LIMIT 3
SELECT COUNT(*) FROM (SELECT id FROM users) u WHERE id IN (SELECT user_id FROM posts)
SELECT 1 UNION SELECT 2 UNION SELECT 3
(SELECT id FROM users) UNION ALL (SELECT id FROM posts) ORDER BY id
INSERT INTO tags (id) SELECT id FROM users
SET @@SQL_SELECT_LIMIT = DEFAULT
SELECT id FROM users ORDER BY id
mariadb: SET STATEMENT SQL_SELECT_LIMIT=1 FOR SELECT id FROM users ORDER BY id FOR UPDATE
mariadb: SET STATEMENT max_statement_time=9, SQL_SELECT_LIMIT=3 FOR SELECT id FROM users ORDER BY id
mariadb: SET STATEMENT SQL_SELECT_LIMIT=1 FOR UPDATE tags SET tag = 'q'
SET div_precision_increment = 2, group_concat_max_len = 4000
SELECT 1 / 3

-- A TIMESTAMP is a moment, and a DATETIME is not.
CREATE TABLE shifts (id INT PRIMARY KEY, moment TIMESTAMP(6) NULL, wall DATETIME, KEY (moment))
SET time_zone = '+00:00'
INSERT INTO shifts VALUES (1, '2027-01-01 23:00:00.5', '2027-01-01 23:00:00'), (2, NULL, NULL)
SET time_zone = '+02:00'
SELECT * FROM shifts ORDER BY moment
INSERT INTO shifts VALUES (3, '2027-01-02 01:30:00', '2027-01-02 01:30:00')
SELECT id FROM shifts WHERE moment = '2027-01-02 01:00:00.5'
SELECT id FROM shifts WHERE moment BETWEEN '2027-01-02' AND '2027-01-02 01:10' OR moment IS NULL
SELECT id FROM shifts WHERE moment IN ('2027-01-02 01:30:00', '2027-01-01 23:00:00.5')
SELECT id, moment = wall, moment > wall, DATE(moment), UNIX_TIMESTAMP(moment) FROM shifts
SELECT MAX(moment), MIN(wall) FROM shifts
UPDATE shifts SET moment = moment + INTERVAL 1 HOUR, wall = moment WHERE id = 1
INSERT INTO shifts (id, moment) VALUES (2, '2027-06-01') ON DUPLICATE KEY UPDATE moment = VALUES(moment)
INSERT INTO shifts SELECT 4, moment, moment FROM shifts WHERE id = 3
SET time_zone = '-05:30'
SELECT * FROM shifts
SELECT TIMESTAMPDIFF(MINUTE, UTC_TIMESTAMP(), NOW())

-- Sequences, in a statement and as a default.
mariadb: CREATE SEQUENCE ids START WITH 100 INCREMENT BY 10
mariadb: CREATE TABLE drawn (id BIGINT PRIMARY KEY DEFAULT NEXTVAL(ids), other BIGINT)
mariadb: SELECT LASTVAL(ids)
mariadb: INSERT INTO drawn VALUES (NEXT VALUE FOR ids, 1), (NEXTVAL(ids) + 1, 2)
mariadb: SELECT NEXT VALUE FOR ids
mariadb: INSERT INTO drawn (other) SELECT id FROM users WHERE id < 3 ORDER BY id
mariadb: INSERT INTO drawn VALUES (1, PREVIOUS VALUE FOR ids)
mariadb: SELECT * FROM drawn

SELECT IS_USED_LOCK(DATABASE()), GET_LOCK(DATABASE(), 0), IS_USED_LOCK(DATABASE()) = CONNECTION_ID()

CREATE TEMPORARY TABLE best AS SELECT user_id, SUM(score) AS total, MAX(CONCAT(title, '!')) top FROM posts WHERE id < 5 GROUP BY user_id
SELECT * FROM best WHERE top <> 'TWO!'
CREATE TEMPORARY TABLE IF NOT EXISTS picked (note VARCHAR(9) DEFAULT 'none', name CHAR(5), PRIMARY KEY (id)) ENGINE=InnoDB (SELECT id, name, team FROM users WHERE id < 3)
INSERT INTO picked (id, name) VALUES (7, 'x')
fails: INSERT INTO picked (id, name) VALUES (1, 'x')
SELECT * FROM picked
DROP TEMPORARY TABLE best
fails: CREATE TEMPORARY TABLE best (UNIQUE (user_id)) SELECT user_id FROM posts
CREATE TEMPORARY TABLE best SELECT 1 AS one
SELECT * FROM best
