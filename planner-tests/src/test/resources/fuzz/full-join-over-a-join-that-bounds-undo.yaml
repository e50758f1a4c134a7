query: "WITH w0 AS (SELECT q1.b AS c0 FROM t0 AS q0 LEFT JOIN t0 AS q1 ON q0.a = q1.a LEFT JOIN t3 AS q2 ON q0.id IS NOT DISTINCT FROM q2.id WHERE q2.s LIKE '%b') SELECT CASE WHEN q6.c0 IS NULL THEN q6.c0 ELSE q3.id END AS c1 FROM t2 AS q3 FULL JOIN (t2 AS q4 RIGHT JOIN (w0 AS q5 JOIN w0 AS q6 ON q6.c0 = q5.c0 JOIN t3 AS q7 ON (q5.c0 IS NULL) = (q7.b IS NULL)) ON TRUE) ON q3.a = NULLIF(q7.id, q7.a)"
postgresQuery: "WITH w0 AS (SELECT q1.b AS c0 FROM t0 AS q0 LEFT JOIN t0 AS q1 ON q0.a = q1.a LEFT JOIN t3 AS q2 ON q0.id IS NOT DISTINCT FROM q2.id WHERE q2.s LIKE '%b') SELECT CASE WHEN q6.c0 IS NULL THEN q6.c0 ELSE q3.id END AS c1 FROM t2 AS q3 FULL JOIN (t2 AS q4 RIGHT JOIN (w0 AS q5 JOIN w0 AS q6 ON q6.c0 = q5.c0 JOIN t3 AS q7 ON (q5.c0 IS NULL) = (q7.b IS NULL)) ON TRUE) ON q3.a = NULLIF(q7.id, q7.a) AND (q3 IS NULL AND q3 IS NOT NULL) = (q4 IS NULL AND q4 IS NOT NULL)"
mayFail: false
tuning:
  settings:
    simplify_outer_joins: "false"
  costs: 7885
  estimates: 5499
database:
  tables:
  - name: t0
    columns:
    - id INTEGER
    - a INTEGER
    - b INTEGER
    - s VARCHAR
    rows:
    - 2147483646|2|4|NULL
    - -2147483648|5|2|b
    declared: []
    storage:
      rowsPerFile: 0
      laidOut: false
  - name: t2
    columns:
    - id INTEGER
    - a INTEGER
    - b INTEGER
    - s VARCHAR
    rows:
    - 1|2147483646|5|NULL
    - 2|-2147483648|4|NULL
    declared: []
    storage:
      rowsPerFile: 0
      laidOut: false
  - name: t3
    columns:
    - id INTEGER
    - a INTEGER
    - b INTEGER
    - s VARCHAR
    rows:
    - 5|0|1|ab
    declared: []
    storage:
      rowsPerFile: 0
      laidOut: false
  verifyKeys: false
  sampleRows: 0
rows:
- "NULL"
- "NULL"
