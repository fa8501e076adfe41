CREATE FUNCTION doubled(n INT) RETURNS DECIMAL(6, 1) DETERMINISTIC RETURN n * 2
CREATE FUNCTION title_of(id INT) RETURNS VARCHAR(30) CHARSET utf8mb4 READS SQL DATA COMMENT 'x' BEGIN DECLARE found VARCHAR(30) DEFAULT 'none'; SELECT p.title INTO found FROM posts p WHERE p.id = id; RETURN found; END
CREATE FUNCTION standing(who INT) RETURNS CHAR(9) READS SQL DATA BEGIN DECLARE n, best INT; SELECT COUNT(*), MAX(score) FROM posts WHERE user_id = who INTO n, best; IF n = 0 THEN RETURN 'silent'; ELSEIF n > 1 THEN SET best = best + doubled(n); END IF; RETURN CONCAT('top ', best); END
SELECT doubled(2.6), doubled(NULL), doubled('4')
SELECT id, title_of(id + 2), standing(id) FROM users
SELECT id FROM users WHERE standing(id) = 'SILENT'
SELECT user_id, title_of(MAX(id)) FROM posts GROUP BY user_id
UPDATE users SET team = standing(id) WHERE id < 3
SELECT team FROM users
