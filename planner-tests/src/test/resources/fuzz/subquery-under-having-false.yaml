query: SELECT (SELECT 1 AS c6 FROM t4 AS q3 WHERE q3.f = q1.id ORDER BY c6 LIMIT 1) AS c5 FROM t4 AS q1 GROUP BY q1.id HAVING FALSE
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
    - f DOUBLE
    rows: []
    declared: []
    storage:
      rowsPerFile: 0
      laidOut: false
  verifyKeys: false
  sampleRows: 0
rows: []
