query: WITH w0 AS (SELECT (2 + q2.a) AS c0 FROM (SELECT (6 % q1.b) AS c2 FROM t1 AS q1) AS q0 JOIN t0 AS q2 ON q0.c2 >= q2.id) SELECT q4.id AS c5 FROM t1 AS q4 CROSS JOIN (SELECT q6.c0 AS c9 FROM w0 AS q6 WHERE q6.c0 <= 2) AS q5 LEFT JOIN w0 AS q7 ON FALSE
mayFail: false
tuning:
  settings: {}
  costs: 0
  estimates: 3667
database:
  tables:
  - name: t0
    columns:
    - id INTEGER
    - a INTEGER
    - b INTEGER
    rows:
    - 4|2147483646|NULL
    declared: []
    storage:
      rowsPerFile: 0
      laidOut: false
  - name: t1
    columns:
    - id INTEGER
    - a INTEGER
    - b INTEGER
    rows:
    - 3|4|5
    - 1|0|2
    declared: []
    storage:
      rowsPerFile: 0
      laidOut: false
  verifyKeys: false
  sampleRows: 0
rows: []
