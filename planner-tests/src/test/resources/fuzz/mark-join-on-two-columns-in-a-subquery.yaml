query: "SELECT q0.b AS c0 FROM t0 AS q0 JOIN t1 AS q1 ON TRUE WHERE (SELECT CASE WHEN (q2.s, q2.id) IN (SELECT q3.s AS c2, MIN(1) AS c3 FROM t0 AS q3 WHERE q1.ts = q3.ts GROUP BY GROUPING SETS ((q3.s, (q3.b % 2)), (q3.s))) THEN 1 ELSE q2.b END FROM t1 AS q2 WHERE q2.id = q0.b) <> (q0.a * q0.b) GROUP BY q0.b"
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
    - s VARCHAR
    - ts TIMESTAMP
    rows:
    - 2|2|2|ab|2024-02-29 00:00:00
    declared: []
    storage:
      rowsPerFile: 0
      laidOut: false
  - name: t1
    columns:
    - id INTEGER
    - a INTEGER
    - b INTEGER
    - s VARCHAR
    - ts TIMESTAMP
    rows:
    - 0|2|NULL|B|2024-01-31 12:30:00
    - 1|2|1|B|2024-02-29 00:00:00
    - 3|2|0|b|0001-01-01 00:00:00
    declared: []
    storage:
      rowsPerFile: 0
      laidOut: false
  verifyKeys: false
  sampleRows: 0
rows: []
