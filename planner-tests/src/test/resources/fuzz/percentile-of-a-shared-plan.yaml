query: "SELECT PERCENTILE_DISC(0.5) WITHIN GROUP (ORDER BY 1) AS c1 FROM (SELECT q1.c6 AS c2 FROM (SELECT 1 AS c6 FROM t1 AS q2) AS q1 RIGHT JOIN t1 AS q3 ON TRUE GROUP BY CUBE (q1.c6, q3.ts, q3.n)) AS q0 JOIN t1 AS q5 ON q5.a = q0.c2 WHERE q5.b IS NULL GROUP BY GROUPING SETS ((q5.a), (), (q5.a))"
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
    - b INTEGER
    - n DECIMAL
    - ts TIMESTAMP
    rows:
    - 1|1|1|99999999.75|2024-02-29 00:00:00
    - 1|NULL|3|99999999.75|2024-02-29 00:00:00
    declared: []
    storage:
      rowsPerFile: 0
      laidOut: false
  verifyKeys: false
  sampleRows: 0
rows:
- "NULL"
