query: SELECT TIMESTAMP '2024-02-29 00:00:00' AS c1 FROM ((SELECT q2.b AS c3 FROM t1 AS q2) UNION ALL (SELECT MAX(q4.id) AS c3 FROM t1 AS q4) ORDER BY c3 DESC OFFSET 2) AS q1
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
    rows: []
    declared: []
    storage:
      rowsPerFile: 0
      laidOut: false
  verifyKeys: false
  sampleRows: 0
rows: []
