query: "SELECT q7.c10 AS c0 FROM (SELECT q1.id AS c1, q2.d AS c2 FROM t2 AS q1 LEFT JOIN (t3 AS q2 LEFT JOIN LATERAL (VALUES (0, CAST(NULL AS INTEGER))) AS q4 (c7, c8) ON TRUE) ON q2.a >= q1.id AND q1.f NOT IN (SELECT q6.f AS c9 FROM t1 AS q6 GROUP BY q6.f)) AS q0 LEFT JOIN ((SELECT MAX(q8.id) AS c10, min_by(q8.a, q8.id) AS c11, COALESCE(min_by(q8.id, q8.ts), MAX(q8.id)) AS c12 FROM t1 AS q8) AS q7 LEFT JOIN LATERAL (SELECT q10.id AS c14 FROM t3 AS q10) AS q9 ON TRUE) ON (q7.c11 IS NOT DISTINCT FROM q0.c1 OR (q0.c2 IS NULL) = (q7.c12 IS NULL))"
postgresQuery: "SELECT q7.c10 AS c0 FROM (SELECT q1.id AS c1, q2.d AS c2 FROM t2 AS q1 LEFT JOIN (t3 AS q2 LEFT JOIN LATERAL (VALUES (0, CAST(NULL AS INTEGER))) AS q4 (c7, c8) ON TRUE) ON q2.a >= q1.id AND q1.f NOT IN (SELECT q6.f AS c9 FROM t1 AS q6 GROUP BY q6.f)) AS q0 LEFT JOIN ((SELECT MAX(q8.id) AS c10, (ARRAY_AGG(CAST(q8.a AS INTEGER) ORDER BY q8.id) FILTER (WHERE q8.id IS NOT NULL))[1] AS c11, COALESCE((ARRAY_AGG(CAST(q8.id AS INTEGER) ORDER BY q8.ts) FILTER (WHERE q8.ts IS NOT NULL))[1], MAX(q8.id)) AS c12 FROM t1 AS q8) AS q7 LEFT JOIN LATERAL (SELECT q10.id AS c14 FROM t3 AS q10) AS q9 ON TRUE) ON (q7.c11 IS NOT DISTINCT FROM q0.c1 OR (q0.c2 IS NULL) = (q7.c12 IS NULL))"
mayFail: false
tuning:
  settings: {}
  costs: 0
  estimates: 0
database:
  tables:
  - name: t1
    columns:
    - id INTEGER
    - a INTEGER
    - f DOUBLE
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
    - f DOUBLE
    - ts TIMESTAMP
    rows:
    - 2|4|4294967296.0|2024-01-31 12:30:00
    - 3|2|-Infinity|NULL
    declared: []
    storage:
      rowsPerFile: 0
      laidOut: false
  - name: t3
    columns:
    - id INTEGER
    - a INTEGER
    - f DOUBLE
    - d DATE
    - ts TIMESTAMP
    rows:
    - 3|2|NaN|2023-12-31|2024-02-29 00:00:00
    declared: []
    storage:
      rowsPerFile: 0
      laidOut: false
  verifyKeys: false
  sampleRows: 0
rows:
- "NULL"
- "NULL"
