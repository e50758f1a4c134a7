query: "SELECT max_by(q12.id, q12.id) AS c6 FROM (VALUES (2147483646, 0)) AS q11 (c8, c9) JOIN t4 AS q12 ON TRUE FULL JOIN t4 AS q13 ON q12.a >= q13.a"
postgresQuery: "SELECT (ARRAY_AGG(CAST(q12.id AS INTEGER) ORDER BY q12.id DESC) FILTER (WHERE q12.id IS NOT NULL))[1] AS c6 FROM (VALUES (2147483646, 0)) AS q11 (c8, c9) JOIN t4 AS q12 ON TRUE FULL JOIN t4 AS q13 ON q12.a >= q13.a AND (q11.c8 IS NULL AND q11.c8 IS NOT NULL) = (q13.id IS NULL AND q13.id IS NOT NULL)"
mayFail: false
tuning:
  settings: {}
  costs: 0
  estimates: 0
database:
  tables:
  - name: t4
    columns:
    - id INTEGER
    - a INTEGER
    rows: []
    declared: []
    storage:
      rowsPerFile: 0
      laidOut: false
  verifyKeys: false
  sampleRows: 0
rows:
- "NULL"
