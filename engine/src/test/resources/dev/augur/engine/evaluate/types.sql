SELECT JSON_DEPTH('[1, {"a": [2]}]'), JSON_DEPTH('[]'), JSON_DEPTH('"x"')
SELECT JSON_EXTRACT('[1, 2, 3, 4]', '$[last]'), JSON_EXTRACT('[1, 2, 3, 4]', '$[last-1]'), JSON_EXTRACT('[1, 2, 3, 4]', '$[1 to 2]')
SELECT JSON_EXTRACT('{"a": {"b": 1}, "c": {"d": {"b": 2}}}', '$**.b'), JSON_EXTRACT('{"a b": 1}', '$."a b"')
SELECT JSON_SET('[1, 2]', '$[last]', 5), JSON_REMOVE('[1, 2, 3]', '$[last]')
SELECT JSON_ARRAY_INSERT('[1, [2]]', '$[0]', 'a', '$[2][9]', 3), JSON_ARRAY_INSERT('{"a": 1}', '$.a[0]', 2)
SELECT JSON_MERGE_PRESERVE('[1]', '2', '{"a": 1}'), JSON_MERGE('{"a": 1, "b": 2}', '{"c": 3}'), JSON_MERGE_PRESERVE('{"a": 1}', '{"a": [2]}', NULL)
SELECT JSON_MERGE_PRESERVE('{"a": 1}', '{"a": [2]}')
SELECT JSON_SEARCH('["ab", {"k": ["x", "abc"]}]', 'one', 'ab%'), JSON_SEARCH('["ab", {"k": ["x", "abc"]}]', 'all', 'ab%'), JSON_SEARCH('["ab"]', 'all', 'z')
SELECT JSON_SEARCH('{"a": ["x"], "b": ["x", "y"]}', 'all', 'x', NULL, '$.b')
SELECT JSON_OBJECTAGG(name, id) FROM users WHERE id = 1 OR id = 2
mariadb: SELECT JSON_COMPACT('{"a": [1, 2]}'), JSON_LOOSE('{"a":[1,2]}'), JSON_EQUALS('{"a": 1, "b": 2}', '{"b":2,"a":1.0}')
mariadb: SELECT JSON_QUERY('{"a": [1, 2]}', '$.a'), JSON_QUERY('{"a":[1,2]}', '$.a'), JSON_QUERY('{"a": 1}', '$.a')
mysql: SELECT 2 MEMBER OF ('[1, 2]'), '2' MEMBER OF ('[1, 2]')

SELECT HEX(INET6_ATON('::ffff:1.2.3.4')), HEX(INET6_ATON('1.2.3.4')), INET6_ATON('1::2::3'), IS_IPV4('1.2.3.256'), IS_IPV6('fe80::1')
SELECT INET6_NTOA(INET6_ATON('2001:0DB8:0:0:1:0:0:1')), INET6_NTOA(INET6_ATON('1:0:2:3:4:5:6:7')), INET6_NTOA(INET6_ATON('::102:304')), INET6_NTOA(INET6_ATON('::1')), INET6_NTOA(INET6_ATON('::'))
mariadb: CREATE TABLE hosts (id UUID PRIMARY KEY, six INET6, four INET4, UNIQUE (six))
mariadb: INSERT INTO hosts VALUES ('00000002-0000-1000-8000-000000000001', '2001:DB8:0::10', '10.0.0.9'), ('00000001000010008000000000000002', '2001:db8::9', '9.0.0.10'), (x'00000003000070008000000000000000', '::ffff:1.2.3.4', NULL)
mariadb: fails: INSERT INTO hosts (id, six) VALUES (UUID(), '2001:db8:0:0::0010')
mariadb: fails: INSERT INTO hosts (id, six) VALUES (UUID(), '1.2.3.4')
mariadb: SELECT * FROM hosts ORDER BY id
mariadb: SELECT six, HEX(six), HEX(id) FROM hosts ORDER BY six
mariadb: SELECT four FROM hosts WHERE six = '2001:0db8::0009' OR four > '9.255.0.0' ORDER BY four
mariadb: SELECT MAX(six) FROM hosts WHERE id IN ('00000001-0000-1000-8000-000000000002', '00000002000010008000000000000001')
mariadb: SELECT CAST('::0:1' AS INET6), CAST('x' AS INET6), CAST('ABCDEF01000010008000000000000002' AS UUID)

CREATE TABLE places (id INT PRIMARY KEY, spot POINT NOT NULL, area GEOMETRY, SPATIAL KEY (spot))
INSERT INTO places VALUES (1, POINT(1.5, -2), ST_GeomFromText('POLYGON((0 0, 4 0,4 4.25, 0 0))')), (2, ST_PointFromText('point (1e2 3)'), ST_GeomFromText('MULTIPOINT(1 2, 3 4)'))
INSERT INTO places VALUES (3, ST_GeomFromWKB(ST_AsBinary(POINT(7, 8))), ST_GeomFromText('MULTILINESTRING((0 0,1 1),(2 2,3 3))'))
UPDATE places SET spot = POINT(ST_X(spot) + 1, ST_Y(spot)) WHERE spot = POINT(7, 8)
SELECT id, ST_AsText(spot), ST_AsText(area), ST_SRID(area), HEX(spot), HEX(ST_AsWKB(area)) FROM places
