INSERT INTO users (name, team) VALUES ('Dee', DEFAULT), ('Eve', CONCAT('gr', 'een'))
SELECT LAST_INSERT_ID(), ROW_COUNT()
INSERT users SET name = 'Fay', users.boss_id = (SELECT MAX(user_id) FROM posts)
INSERT INTO tags () VALUES ()
INSERT LOW_PRIORITY IGNORE INTO tags VALUE (3, -1, 'n')
INSERT INTO tags (id, tag) (SELECT id, title FROM posts WHERE id < 3)
INSERT INTO tags (id) SELECT MAX(id) + 1 FROM tags
INSERT INTO tags (id) SELECT 40 FROM DUAL WHERE NOT EXISTS (SELECT 1 FROM tags WHERE id = 40)
INSERT INTO tags (id) WITH one AS (SELECT 41 AS n) SELECT n FROM one UNION SELECT 42
INSERT INTO tags (id, user_id) VALUES (50, 1 + 1)
SELECT * FROM tags
INSERT INTO users (id, name) VALUES (2, 'x') ON DUPLICATE KEY UPDATE team = VALUES(name), id = LAST_INSERT_ID(id)
INSERT INTO users (id, name) SELECT p.id, p.title FROM posts p JOIN tags t ON t.id = p.id AND t.tag = 'y' ON DUPLICATE KEY UPDATE team = t.tag
mysql: INSERT INTO users (id, name) VALUES (3, 'y') AS new ON DUPLICATE KEY UPDATE team = CONCAT(new.name, users.team)
mysql: INSERT INTO users (id, name) VALUES (4, 'z') AS new (i, n) ON DUPLICATE KEY UPDATE team = n
mariadb: INSERT INTO users (id, name) VALUES (20, 'Gus'), (21, 'Hal') RETURNING id, UPPER(name) AS loud, team
mariadb: DELETE FROM users WHERE id >= 20 RETURNING *
REPLACE INTO users (id, name) VALUES (5, 'Dee')
SELECT * FROM users

UPDATE users SET boss_id = id * 2, team = boss_id WHERE id < 3
UPDATE LOW_PRIORITY users AS u SET u.team = DEFAULT, boss_id = boss_id IS NULL ORDER BY name DESC LIMIT 2
UPDATE posts SET score = IF(id = 1, 0, 1 / (id - 1)), title = title = 'one'
UPDATE posts SET id = id + 1 ORDER BY id DESC
fails: UPDATE posts SET id = id + 1 ORDER BY id
UPDATE users u, posts p SET u.team = 'red', p.title = u.name WHERE p.user_id = u.id
UPDATE users u LEFT JOIN posts p ON p.user_id = u.id SET p.score = 9 WHERE u.id > 2
UPDATE users JOIN totals ON who = id SET boss_id = total
UPDATE users SET boss_id = (SELECT COUNT(*) FROM posts WHERE user_id = users.id) WHERE id IN (SELECT id FROM (SELECT id FROM users ORDER BY id LIMIT 2) first_two)
mysql: WITH old AS (SELECT id FROM posts WHERE id < 3) UPDATE users SET born = NULL WHERE id IN (SELECT id FROM old)
SELECT * FROM users
SELECT * FROM posts

UPDATE reds SET boss_id = 77
INSERT INTO reds (id, name) VALUES (30, 'Ivy')
DELETE FROM reds WHERE id > 2
SELECT * FROM users
DELETE QUICK FROM tags WHERE id > 2 ORDER BY id LIMIT 2
DELETE p, t.* FROM posts p LEFT JOIN tags t ON t.id = p.id WHERE p.user_id = 1
DELETE FROM t USING tags AS t JOIN users USING (id)
SELECT * FROM tags
SELECT * FROM posts
INSERT INTO tags VALUES ((SELECT 1), (1) + (2), CASE WHEN 1 = 1 THEN 'a' END), (1 IN (1), NOT 1, _utf8mb4 'b')
UPDATE tags SET user_id = (SELECT 5) + 1, id = id > 0 AND user_id > 0, tag = (tag) WHERE (tag) IS NOT NULL
INSERT INTO tags (id) (SELECT 60) UNION (SELECT 61)
INSERT INTO tags (id) SELECT u.id FROM users u JOIN posts p ON p.id = u.id ON DUPLICATE KEY UPDATE tag = 'x'
DELETE a, b FROM tags a, tags b WHERE a.tag LIKE 'a%' AND b.tag = CONCAT('b', SUBSTRING(a.tag, 2))
SELECT * FROM tags
-- Long lists of alternatives are hashed.
SELECT id, CASE WHEN (boss_id = 2) THEN 0 WHEN (boss_id = 3) THEN 1 WHEN (boss_id = 4) THEN 2 WHEN (boss_id = 5) THEN 3 WHEN (boss_id = 6) THEN 4 WHEN (boss_id = 7) THEN 5 WHEN (boss_id = 8) THEN 6 WHEN (boss_id = 9) THEN 7 WHEN (boss_id = 10) THEN 8 WHEN (boss_id = 2) THEN 9 WHEN (boss_id = 3) THEN 10 WHEN (boss_id = 4) THEN 11 WHEN (boss_id = 5) THEN 12 WHEN (boss_id = 6) THEN 13 WHEN (boss_id = 7) THEN 14 WHEN (boss_id = 8) THEN 15 WHEN (boss_id = 9) THEN 16 ELSE -1 END FROM users
SELECT id, (team, boss_id) IN (('x', 0), ('RED', 1), ('x', 2), ('RED', 3), ('x', 4), ('RED', 5), ('x', 6), ('RED', 7), ('x', 8), ('RED', 9), ('x', 10), ('RED', 11), ('x', 12), ('RED', 13), ('x', 14), ('RED', 15), ('x', 16)) FROM users
SELECT id, FIELD(boss_id, 20, 19, 18, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2), FIELD(team, 'x', 'RED', 'red') FROM users
