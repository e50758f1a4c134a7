query: "SELECT COALESCE(SUM(q4.id), GROUPING(q4.b, q0.c2, q4.d)) AS c1 FROM (SELECT COALESCE(MAX(q2.b), MAX(q2.b)) AS c2 FROM t4 AS q2) AS q0 RIGHT JOIN t4 AS q4 ON TRUE WHERE FALSE GROUP BY GROUPING SETS ((q4.b), (), (q4.b, q0.c2, q4.d))"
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
    - b INTEGER
    - d DATE
    rows: []
    declared: []
    storage:
      rowsPerFile: 0
      laidOut: false
  verifyKeys: false
  sampleRows: 0
rows:
- "7"
