query: "SELECT COALESCE(SUM(q1.b), MIN(q0.b)) AS c3 FROM t0 AS q0 RIGHT JOIN t3 AS q1 USING (id) GROUP BY ROLLUP (q1.id, id)"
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
    rows: []
    declared: []
    storage:
      rowsPerFile: 0
      laidOut: false
  - name: t3
    columns:
    - id INTEGER
    - a INTEGER
    - b INTEGER
    rows:
    - 2|3|3
    declared: []
    storage:
      rowsPerFile: 0
      laidOut: false
  verifyKeys: false
  sampleRows: 0
rows:
- "3"
- "3"
- "3"
