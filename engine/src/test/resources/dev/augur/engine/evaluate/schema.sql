CREATE TABLE users (id INT PRIMARY KEY AUTO_INCREMENT, name VARCHAR(30) NOT NULL, boss_id INT, team VARCHAR(10) DEFAULT 'none', born DATE, UNIQUE (name), KEY (boss_id))
CREATE TABLE posts (id INT PRIMARY KEY AUTO_INCREMENT, user_id INT NOT NULL, title VARCHAR(30), score DECIMAL(6, 2), KEY by_user (user_id, score))
CREATE TABLE tags (id INT, user_id INT, tag VARCHAR(10))
CREATE TABLE odd (`value` INT, `end` INT, `offset` INT, `top` INT, `a.b` INT, `x``y` INT, 2fa INT, `select` INT, `date` DATE, `any` INT, `n1` INT, `escape` INT)
CREATE VIEW reds AS SELECT id, name, boss_id, team FROM users WHERE team = 'red'
CREATE VIEW newest AS SELECT id, title FROM posts ORDER BY id DESC
CREATE VIEW totals (who, total) AS SELECT user_id, SUM(score) FROM posts GROUP BY user_id
CREATE VIEW bylines AS SELECT p.id, CONCAT(title, ' by ', name) AS line, 1 AS one FROM posts p JOIN reds r ON r.id = p.user_id
INSERT INTO users VALUES (1, 'Ann', NULL, 'red', '1990-01-31'), (2, 'bob', 1, 'red', '1985-06-15'), (3, 'Cy', 1, 'blue', NULL), (4, 'it''s', 2, NULL, '2000-02-29'), (5, '50%_a\\b', 4, 'blue', NULL)
INSERT INTO posts VALUES (1, 1, 'one', 1.5), (2, 1, 'two', 2), (3, 2, 'three', NULL), (4, 3, 'four', 2), (5, 9, NULL, -3.25)
INSERT INTO tags VALUES (1, 1, 'x'), (1, 1, 'y'), (2, 3, 'x'), (7, NULL, 'z')
INSERT INTO odd VALUES (1, 2, 3, 4, 5, 6, 7, 8, '2020-01-01', 9, 10, 11)
