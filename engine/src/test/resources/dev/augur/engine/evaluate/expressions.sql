-- Precedence
SELECT 1 + 2 * 3, 7 - 2 - 1, 2 | 1 & 0, 1 + 1 << 2, 2 * 3 ^ 1, 6 & 3 + 1, 7 DIV 2 * 2, 7 MOD 4, 7 % 4, -2 * -3, - - 1, 5 -3, 5 - -3, ~0 & 3, +4
SELECT 1 OR 1 XOR 1, 0 AND 0 XOR 1, 1 || 0 && 0, NOT 1 = 2, !1 = 2, !0 + 1, NOT NOT 5, NOT 0 AND 0
SELECT 1 = 1 = 1, 2 < 1 IS NULL, NULL IS NULL = 1, 1 IN (1) = 0, 1 = 2 IS NOT TRUE, NULL IS UNKNOWN, 0 IS FALSE, NULL IS NOT FALSE, 3 > 2 > 1
SELECT 2 BETWEEN 1 AND 3 AND 0, 2 NOT BETWEEN 1 + 2 AND 5, NULL <=> NULL, 1 != 2, (1 = 1) + (2 = 2)
SELECT id FROM users WHERE name LIKE 'a%' AND id = 1 OR name NOT LIKE '%o%' AND id = 3
SELECT 1 IN (2, NULL), 1 NOT IN (2, NULL), 1 IN (1, NULL), NULL IN (1), 2 IN (1 + 1), 'a' IN ('A', 'b'), 1 IN (1.0, '2')
SELECT (1, 2) = (1, 2), (1, NULL) = (2, 2), (1, NULL) = (1, 2), (1, 2) < (1, 3), (NULL, 1) < (1, 2), ROW(1, 2) <> ROW(1, 3), (1, 2) IN ((1, 2), (3, 4)), (1, NULL) <=> (1, NULL)
SELECT CASE WHEN id = 1 THEN 1.5 WHEN id = 2 THEN 2.0 END, CASE team WHEN 'RED' THEN id > 1 ELSE 'x' END, CASE WHEN id > 2 THEN CASE WHEN id > 3 THEN 'a' ELSE 'b' END ELSE 'c' END FROM users

-- Literals
SELECT 'a\\''b', 'it\'s', "dou""ble", 'a' 'b' "c", N'n', _utf8mb4'u', _binary 'b', x'41', 0x4142, b'1000001', 0x10 + 1, x'31' + 1, b'11' + 1, '?', '-- no', '/* no */'
SELECT .5, 1., 1e2, -1.50, 18446744073709551615, -9223372036854775808, 123456789012345678901234567890, TRUE, false
SELECT DATE '2020-01-02', TIME '10:00:00', TIMESTAMP '2020-01-02 03:04:05'
SELECT id FROM users WHERE name='Ann'AND team IN('red')LIMIT 1;
SELECT /* a */ id /*! , name */ /*!999999 , nonsense */ FROM users # b
SELECT /*!40001 SQL_NO_CACHE */ id /*M! , 7 */ FROM users -- c
SELECT 1 AS 'a', 2 'b', 3 AS "c", 4 d ORDER BY a

-- Names that other dialects reserve
SELECT value, end, `offset`, top, `a.b`, `x``y`, 2fa, odd.select, date, any, n1, escape, CASE WHEN end THEN end END FROM odd WHERE value = 1 ORDER BY end
SELECT `odd` . `value` status, o.top AS public, o.* FROM odd, odd o

-- Special forms
SELECT id FROM users WHERE name = BINARY 'ann' OR BINARY name = 'bob' OR name LIKE BINARY 'c%'
SELECT id FROM users WHERE name = 'ann' COLLATE utf8mb4_bin OR name COLLATE 'utf8mb4_bin' = 'Cy'
SELECT id FROM users ORDER BY name COLLATE utf8mb4_bin
SELECT id FROM users WHERE name LIKE '50!%!_%' ESCAPE '!' AND id > 1
SELECT id FROM users WHERE name LIKE '50\%\_a\\\\b'
SELECT id, name LIKE '%a\\b' ESCAPE '' FROM users
SELECT id FROM users WHERE name REGEXP '^[ab]' AND name NOT RLIKE 'x' AND id > 0
SELECT CAST(name AS CHAR(2)), CAST(id AS DECIMAL(5, 2)), CAST('7x' AS SIGNED INTEGER), CONVERT(id, CHAR), CONVERT(name USING latin1), CAST(born AS CHAR CHARACTER SET utf8mb4) FROM users
SELECT CAST(name AS CHAR(1)), CAST(id AS DECIMAL(5, 1)), CAST('7x' AS SIGNED INTEGER), CONVERT(id, CHAR), CONVERT(name USING latin1), CAST(born AS CHAR CHARACTER SET utf8mb4) FROM users
SELECT born + INTERVAL 1 MONTH, born - INTERVAL id * 2 DAY + INTERVAL 1 DAY, INTERVAL 1 YEAR + born, DATE_SUB(born, INTERVAL (id + 1) WEEK), ADDDATE(born, INTERVAL -1 DAY), DATE_ADD(born, INTERVAL '1-2' YEAR_MONTH) FROM users
SELECT EXTRACT(YEAR FROM born), TIMESTAMPDIFF(DAY, born, '2020-01-01'), TIMESTAMPADD(DAY, 1, born), YEAR(born), DATE(born) FROM users
SELECT TRIM(' a '), TRIM('x' FROM 'xax'), TRIM(LEADING 'x' FROM 'xax'), TRIM(TRAILING FROM ' a '), TRIM(BOTH 'x' FROM 'xax')
SELECT SUBSTRING(name FROM 2 FOR 1), SUBSTR(name, 2), POSITION('o' IN name), LEFT(name, 1), RIGHT(name, 1), REPLACE(name, 'b', 'c'), MOD(id, 2), IF(id > 2, 'y', 'n'), ISNULL(team) FROM users
SELECT '{"a": 1}' IS NOT NULL, DATABASE() IS NOT NULL, NOW() = CURRENT_TIMESTAMP, CURDATE() = DATE(NOW()), UUID() = UUID(), RAND() < 1, LENGTH(UUID()), UNIX_TIMESTAMP() > 0, LENGTH(NOW(3))

-- Variables and the session
SET @a = 2, @B := (SELECT MAX(id) FROM users)
SELECT @a, @b, @`a` + 1, @never, id FROM users WHERE id = @a
SELECT id, @n := @n + 1 FROM users, (SELECT @n := 0) start ORDER BY id
SELECT name, boss_id INTO @name, @boss FROM users WHERE id = 2
DO @c := 5, 1
SELECT @name, @boss, @c
SELECT GET_LOCK(CONCAT(DATABASE(), '.job'), 0), RELEASE_LOCK(CONCAT(DATABASE(), '.job'))
SELECT LAST_INSERT_ID(7)
SELECT LAST_INSERT_ID(), @@identity
mariadb: SET STATEMENT max_statement_time = 60 FOR SELECT id FROM users

-- Parentheses, subqueries and conditions in every position
SELECT (SELECT 1) + 1, ((SELECT 1) + 1) * 2, (SELECT NULL) IS NULL, (SELECT 1) IN (1, 2), 1 IN ((SELECT 2), (SELECT 1)), COALESCE((SELECT NULL), (SELECT 3)), ABS((SELECT -1)), -(SELECT 1), ((SELECT 1)) = ((1)), (SELECT 2) BETWEEN (SELECT 1) AND (SELECT 3)
SELECT (id + 1) * 2, COUNT(DISTINCT(team)), COUNT( * ) FROM users GROUP BY (id + 1) * 2, (team) HAVING (COUNT(*)) > 0 ORDER BY (SELECT 1), (id + 1) * 2 DESC
SELECT id FROM users GROUP BY (id) ORDER BY name LIKE '%o%' DESC, FIELD(id, 3, 1), id IN (4) DESC, NOT id, CASE WHEN id = 2 THEN 0 ELSE 1 END, id BETWEEN 1 AND 2, id
SELECT SUM(id > 1 AND team = 'red'), COUNT(NULLIF(name LIKE '%o%', FALSE)), MAX(id IN (1, 2)), SUM(team IS NULL), SUM(NOT id), IF(COUNT(*) BETWEEN 1 AND 9 OR 0, 1, 0) FROM users
SELECT id > 1 AND id < 4 inner_one, id IS NULL b, NOT id c, id IN (1) d, name LIKE 'a%' e, (id) f, -id g, CASE id WHEN 1 THEN 1 END h, NULL i, id BETWEEN 1 AND 2 j FROM users
SELECT SUM(id > 1) OVER (PARTITION BY team = 'red'  ORDER BY id IS NULL, id) FROM users
SELECT MAX((SELECT 1)) OVER () FROM users
SELECT SUM(CASE WHEN id > 1 THEN 1 END) OVER (PARTITION BY (id + 1) % 2) FROM users
SELECT DISTINCT(team), NOT(id <=> boss_id), BINARY(team) = 'red' FROM users WHERE (id) AND ((id > 0) = (1)) AND NOT EXISTS(SELECT(1) FROM DUAL WHERE(0))
SELECT id BETWEEN 1 AND 2 = 0, name LIKE 'a%' IS TRUE, id NOT IN (1) <> 0, id + 1 IN (2), id & 1 = 1, id | 2 IN (3), id = 1 XOR id < 3 FROM users
SELECT @x := id + 1, (@y := id > 2) + 1, IF(@z := id % 2, 'odd', 'even'), @w := id = 1 OR id = 2, @w FROM users ORDER BY id
SELECT born + INTERVAL (SELECT 1) DAY, born + INTERVAL (1) + 1 DAY, born > NOW() - INTERVAL 30 YEAR AND id > 0, INSERT(name, 1, 1, 'x'), CHAR_LENGTH(name) FROM users
SELECT JSON_UNQUOTE(JSON_EXTRACT('{"a": "b"}', '$.a')), JSON_OBJECT('a', 1) IS NULL
mysql: SELECT doc->>'$.a', doc->'$.n' + 1 FROM (SELECT CAST('{"a": "b", "n": 1}' AS JSON) AS doc) docs
SELECT order.id, key.id FROM users `order`, tags `key` WHERE order.id = key.id
-- What Django's lookups and functions send
SELECT JSON_UNQUOTE('"X"') = 'x', ROUND(COT(2), 9), ORD('é'), DATE_FORMAT(CAST('03:04:05' AS TIME), '%H:%i:00')
mariadb: SELECT JSON_UNQUOTE('"x"') = JSON_EXTRACT('"x"', '$'), JSON_UNQUOTE('"x"') = JSON_EXTRACT(CONVERT('"x"' USING utf8mb3), '$'), JSON_EXTRACT('"x"', '$') = JSON_EXTRACT('"x"', '$')
