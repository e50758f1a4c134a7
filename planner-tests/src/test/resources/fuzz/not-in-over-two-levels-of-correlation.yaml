query: "WITH w0 AS (SELECT q0.b AS c0, (SELECT max_by(q4.b, q4.a) AS c3 FROM t3 AS q4) AS c1 FROM t2 AS q0) SELECT q8.c0 AS c8 FROM w0 AS q8 WHERE q8.c0 NOT IN (SELECT q9.a AS c12 FROM t3 AS q9 WHERE (q9.ts IS NULL) = (q8.c0 IS NULL) AND (TRUE OR 1 <> ALL (SELECT q10.b AS c13 FROM t0 AS q10 JOIN w0 AS q11 ON TRUE WHERE q10.ts = q9.ts)))"
postgresQuery: "WITH w0 AS (SELECT q0.b AS c0, (SELECT (ARRAY_AGG(CAST(q4.b AS INTEGER) ORDER BY q4.a DESC) FILTER (WHERE q4.a IS NOT NULL))[1] AS c3 FROM t3 AS q4) AS c1 FROM t2 AS q0) SELECT q8.c0 AS c8 FROM w0 AS q8 WHERE q8.c0 NOT IN (SELECT q9.a AS c12 FROM t3 AS q9 WHERE (q9.ts IS NULL) = (q8.c0 IS NULL) AND (TRUE OR 1 <> ALL (SELECT q10.b AS c13 FROM t0 AS q10 JOIN w0 AS q11 ON TRUE WHERE q10.ts = q9.ts)))"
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
    - ts TIMESTAMP
    rows: []
    declared: []
    storage:
      rowsPerFile: 0
      laidOut: false
  - name: t2
    columns:
    - id INTEGER
    - a INTEGER
    - b INTEGER
    - ts TIMESTAMP
    rows:
    - 3|1|NULL|2024-02-29 00:00:00
    - 5|3|3|2024-01-31 12:30:00
    declared: []
    storage:
      rowsPerFile: 0
      laidOut: false
  - name: t3
    columns:
    - id INTEGER
    - a INTEGER
    - b INTEGER
    - ts TIMESTAMP
    rows:
    - NULL|5|2|2024-01-01 00:00:00.000001
    declared: []
    storage:
      rowsPerFile: 0
      laidOut: false
  verifyKeys: false
  sampleRows: 0
rows:
- "NULL"
- "3"
