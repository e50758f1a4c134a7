query: "SELECT (SELECT q1.c3 AS c2 FROM (SELECT (q2.id + q3.c4) AS c3 FROM t2 AS q2 JOIN (VALUES (2147483647, CAST(NULL AS INTEGER))) AS q3 (c4, c5) ON TRUE WHERE FALSE) AS q1 JOIN LATERAL (SELECT (q6.id / q6.id) AS c8 FROM t2 AS q6 WHERE q0.a = q6.a) AS q5 ON TRUE ORDER BY c2 NULLS LAST LIMIT 1 OFFSET 1) AS c0 FROM t1 AS q0"
postgresQuery: "SELECT (SELECT * FROM (SELECT q1.c3 AS c2 FROM (SELECT (q2.id + q3.c4) AS c3 FROM t2 AS q2 JOIN (VALUES (2147483647, CAST(NULL AS INTEGER))) AS q3 (c4, c5) ON TRUE WHERE FALSE) AS q1 JOIN LATERAL (SELECT (q6.id / q6.id) AS c8 FROM t2 AS q6 WHERE q0.a = q6.a) AS q5 ON TRUE) AS unsorted ORDER BY c2 NULLS LAST LIMIT 1 OFFSET 1) AS c0 FROM t1 AS q0"
mayFail: true
tuning:
  settings:
    max_rule_firings: "0"
  costs: 0
  estimates: 8474
database:
  tables:
  - name: t1
    columns:
    - id INTEGER
    - a INTEGER
    rows:
    - 2|3
    declared: []
    storage:
      rowsPerFile: 0
      laidOut: false
  - name: t2
    columns:
    - id INTEGER
    - a INTEGER
    rows:
    - 0|3
    declared: []
    storage:
      rowsPerFile: 0
      laidOut: false
  verifyKeys: false
  sampleRows: 0
rows:
- "NULL"
