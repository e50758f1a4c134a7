query: "SELECT MAX(q2.b) AS c1 FROM t3 AS q0 RIGHT JOIN t2 AS q1 ON q1.id = q0.a JOIN t0 AS q2 ON (q1.id IS NULL) = (q2.id IS NULL) AND q1.b < q0.b GROUP BY CUBE (q0.b, q1.a)"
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
  - name: t2
    columns:
    - id INTEGER
    - a INTEGER
    - b INTEGER
    rows:
    - 4|3|3
    - 1|2|NULL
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
    - 2|3|4
    declared: []
    storage:
      rowsPerFile: 0
      laidOut: false
  verifyKeys: false
  sampleRows: 0
rows:
- "NULL"
