-- Joins
SELECT * FROM posts JOIN tags USING (user_id)
SELECT * FROM posts LEFT JOIN tags USING (user_id, id)
SELECT * FROM posts RIGHT JOIN tags USING (user_id)
SELECT * FROM posts NATURAL JOIN tags
SELECT id, tags.id, posts.id FROM posts NATURAL RIGHT JOIN tags
SELECT COUNT(*) FROM users, posts CROSS JOIN tags
SELECT u.id, p.id, t.tag FROM users u, posts p RIGHT JOIN tags t ON t.id = p.id WHERE u.id < 3
SELECT STRAIGHT_JOIN u.id, p.id FROM users u STRAIGHT_JOIN posts p ON p.user_id = u.id
SELECT u.id, p.id, tag FROM users u LEFT JOIN (posts p INNER JOIN tags t ON t.id = p.id) ON p.user_id = u.id
SELECT u.id FROM ((users u)) LEFT JOIN posts p ON p.user_id = u.id WHERE p.id IS NULL
SELECT u.id, p.id, tag FROM users u LEFT JOIN posts p JOIN tags t ON t.id = p.id ON p.user_id = u.id
SELECT id FROM posts FORCE INDEX (by_user) WHERE user_id = 1
SELECT p.id FROM posts p USE INDEX (PRIMARY, by_user) IGNORE KEY FOR ORDER BY (by_user) JOIN users AS u USE INDEX () ON u.id = user_id
SELECT 1 FROM DUAL WHERE 1 = 1

-- Subqueries, views and common tables
SELECT id, (SELECT COUNT(*) FROM posts WHERE user_id = users.id) FROM users
fails: SELECT (SELECT id FROM posts WHERE user_id = 1)
SELECT id FROM posts WHERE (user_id, score) = (SELECT user_id, score FROM posts WHERE id = 2)
SELECT id FROM users WHERE id = SOME (SELECT user_id FROM posts) AND id IN ((SELECT user_id FROM tags))
SELECT id FROM users WHERE id IN (SELECT user_id FROM posts GROUP BY user_id HAVING COUNT(*) > 1 UNION SELECT 4)
SELECT id FROM users WHERE id NOT IN (SELECT user_id FROM tags)
SELECT EXISTS (SELECT * FROM posts WHERE id = 99), NOT EXISTS(SELECT MAX(id) FROM posts WHERE id = 99), EXISTS (SELECT 1 FROM posts LIMIT 1 OFFSET 9) + 1
SELECT COUNT(*) FROM (SELECT DISTINCT user_id FROM posts LIMIT 3) counted
SELECT * FROM ((SELECT id FROM users) UNION ALL (SELECT id FROM posts)) both_ids WHERE id > 3
SELECT * FROM reds WHERE id > 1
SELECT title FROM newest WHERE id < 5 LIMIT 2
SELECT COUNT(*) FROM newest
SELECT name, total FROM users LEFT JOIN totals ON who = id
SELECT p.id, line, one FROM posts p LEFT JOIN bylines b ON b.id = p.id
WITH a AS (SELECT id FROM users WHERE id < 4), b (n) AS (SELECT id + 1 FROM a) SELECT * FROM a JOIN b ON n = id
WITH users AS (SELECT 7 AS id) SELECT id, (SELECT id FROM users) FROM users
WITH RECURSIVE chain AS (SELECT id, 0 AS depth FROM users WHERE boss_id IS NULL UNION ALL SELECT u.id, depth + 1 FROM users u JOIN chain ON u.boss_id = chain.id) SELECT * FROM chain
WITH RECURSIVE n (i) AS (SELECT 1 UNION SELECT i % 3 + 1 FROM n) SELECT SUM(i) FROM n
WITH a AS (SELECT 1 AS x) SELECT x FROM a UNION ALL SELECT x + 1 FROM a ORDER BY 1 DESC
mysql: SELECT u.id, best FROM users u, LATERAL (SELECT MAX(score) AS best FROM posts WHERE user_id = u.id) b
mysql: SELECT x FROM (SELECT id FROM users) AS d (x)

-- Set operations
SELECT id FROM users UNION SELECT score FROM posts
SELECT name FROM users UNION ALL SELECT id FROM posts ORDER BY name DESC LIMIT 3 OFFSET 1
(SELECT id FROM users ORDER BY id DESC LIMIT 2) UNION DISTINCT (SELECT id FROM posts ORDER BY id LIMIT 1) ORDER BY 1
(SELECT id FROM users ORDER BY id LIMIT 3) ORDER BY id DESC
SELECT user_id FROM posts EXCEPT ALL SELECT id FROM users
SELECT user_id FROM posts INTERSECT ALL SELECT user_id FROM tags

-- Groups, aliases, order and limit
SELECT team, COUNT(*) AS n FROM users GROUP BY 1 HAVING n > 1 ORDER BY n, team DESC
SELECT id % 2 AS odd, SUM(id) FROM users GROUP BY odd ORDER BY SUM(id) DESC
SELECT -id AS id FROM users ORDER BY id
SELECT -id AS id FROM users ORDER BY id + 0
SELECT -id AS id FROM users HAVING id < -2
SELECT COUNT(*) AS user_id FROM posts GROUP BY user_id HAVING user_id = 2
SELECT u.id FROM users u JOIN posts p ON p.user_id = u.id GROUP BY id ORDER BY id
SELECT user_id, COUNT(*) AS n FROM posts GROUP BY user_id HAVING (SELECT COUNT(*) FROM tags WHERE tags.user_id = posts.user_id) >= n
SELECT COUNT(*), MAX(id), name, SUM(id) FROM users WHERE id > 99
SELECT COUNT(DISTINCT user_id, score), COUNT(ALL score), MIN(score), MAX(title) FROM posts
SELECT MIN(score) FROM posts WHERE user_id = 2
SELECT MAX(p.id) FROM posts p JOIN users u ON u.id = p.user_id
SELECT GROUP_CONCAT(DISTINCT user_id, ':' ORDER BY user_id DESC SEPARATOR '|') FROM posts
SELECT id FROM users ORDER BY team IS NULL, team DESC, id LIMIT 1, 18446744073709551615
SELECT id FROM users ORDER BY NULL, 1 + 1, 'x', 1 DESC
mariadb: SELECT id FROM users ORDER BY id OFFSET 1 ROWS FETCH FIRST 2 ROWS ONLY
mariadb: SELECT id FROM users ORDER BY id OFFSET 3 ROWS
SELECT SQL_CALC_FOUND_ROWS id FROM users WHERE id > 1 ORDER BY id LIMIT 1, 2
SELECT FOUND_ROWS()
SELECT id FROM users ORDER BY id LIMIT 1, 2
SELECT FOUND_ROWS()
SELECT id, ROW_NUMBER() OVER w, NTH_VALUE(id, 2) OVER w FROM posts WINDOW w AS (PARTITION BY user_id ORDER BY id)
SELECT user_id, RANK() OVER (ORDER BY COUNT(*) DESC), SUM(COUNT(*)) OVER () FROM posts GROUP BY user_id
SELECT id, CUME_DIST() OVER (ORDER BY user_id), PERCENT_RANK() OVER (ORDER BY user_id), PERCENT_RANK() OVER (PARTITION BY id ORDER BY id) FROM posts
mysql: SELECT LAG(id, 1, 0.5) OVER (ORDER BY id) FROM posts
open: SELECT name FROM users LIMIT 2
open: SELECT id FROM users ORDER BY RAND() LIMIT 2
open: SELECT team, name, GROUP_CONCAT(name) FROM users GROUP BY team

-- Locking clauses
SELECT id FROM users WHERE id = 1 FOR UPDATE
SELECT id FROM users ORDER BY id LIMIT 1 FOR UPDATE SKIP LOCKED
SELECT id FROM users WHERE id IN (SELECT user_id FROM posts LOCK IN SHARE MODE) FOR UPDATE NOWAIT
(SELECT id FROM users FOR UPDATE) UNION (SELECT id FROM posts FOR UPDATE)
mariadb: SELECT id FROM users FOR UPDATE WAIT 5
mysql: SELECT u.id FROM users u JOIN posts p ON p.user_id = u.id FOR SHARE OF p NOWAIT FOR UPDATE OF u
