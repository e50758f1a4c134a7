query: "WITH w1 AS (SELECT q4.c5 AS c1, CAST('2.0' AS DOUBLE PRECISION) AS c2, q4.c5 AS c4 FROM (SELECT q3.a AS c5, q3.ts AS c6, q3.ok AS c7, ROW_NUMBER() OVER (PARTITION BY q3.a, q3.ts ORDER BY q3.ok NULLS FIRST) AS c8 FROM t4 AS q3) AS q4) SELECT TRUE AS c12 FROM w1 AS q5 JOIN LATERAL ((SELECT CAST(q7.id AS DOUBLE PRECISION) AS c14 FROM t3 AS q7 WHERE q7.a = q5.c1 GROUP BY CUBE (q7.id)) UNION (SELECT COALESCE(SUM(q9.c2), SUM(q9.c2)) AS c14 FROM w1 AS q9 GROUP BY q9.c4)) AS q6 ON TRUE"
mayFail: false
tuning:
  settings: {}
  costs: 0
  estimates: 0
database:
  tables:
  - name: t3
    columns:
    - id INTEGER
    - a INTEGER
    - ts TIMESTAMP
    - ok BOOLEAN
    rows:
    - 0|2|2024-02-29 00:00:00|false
    declared: []
    storage:
      rowsPerFile: 0
      laidOut: false
  - name: t4
    columns:
    - id INTEGER
    - a INTEGER
    - ts TIMESTAMP
    - ok BOOLEAN
    rows:
    - 2|0|0001-01-01 00:00:00|false
    declared: []
    storage:
      rowsPerFile: 0
      laidOut: false
  verifyKeys: false
  sampleRows: 0
rows:
- "true"
- "true"
