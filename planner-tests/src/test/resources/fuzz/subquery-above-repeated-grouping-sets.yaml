query: "WITH w1 AS (SELECT q1.a AS c3 FROM t1 AS q1 GROUP BY GROUPING SETS ((q1.a), (q1.a)) HAVING q1.a >= (SELECT q2.a FROM t4 AS q2 WHERE q2.id = q1.a)) SELECT q4.c3 AS c8 FROM w1 AS q4 GROUP BY q4.c3"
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
    rows: []
    declared: []
    storage:
      rowsPerFile: 0
      laidOut: false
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
rows: []
