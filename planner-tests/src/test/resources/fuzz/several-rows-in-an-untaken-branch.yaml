query: "SELECT CASE WHEN (SELECT CASE WHEN q5.a * 2 = 7 THEN (SELECT CAST('-Infinity' AS DOUBLE PRECISION) AS c11 FROM (VALUES (1, 2), (1, (-2147483648))) AS q6 (c12, c13)) ELSE q5.f END FROM t3 AS q5 WHERE q5.id = q0.a) IS NOT NULL THEN q0.id ELSE q0.b END AS c1 FROM t3 AS q0 LEFT JOIN (SELECT COALESCE(MAX(q3.c7), PERCENTILE_DISC(0) WITHIN GROUP (ORDER BY q3.c8)) AS c5 FROM (SELECT 1 AS c7, q4.id AS c8 FROM t0 AS q4) AS q3) AS q1 ON TRUE"
mayFail: false
tuning:
  settings: {}
  costs: 0
  estimates: 0
database:
  tables:
  - name: t0
    columns:
    - id INTEGER
    - a INTEGER
    - b INTEGER
    - f DOUBLE
    rows: []
    declared: []
    storage:
      rowsPerFile: 0
      laidOut: false
  - name: t3
    columns:
    - id INTEGER
    - a INTEGER
    - b INTEGER
    - f DOUBLE
    rows:
    - 2|4|-2147483648|NULL
    declared: []
    storage:
      rowsPerFile: 0
      laidOut: false
  verifyKeys: false
  sampleRows: 0
rows:
- "-2147483648"
