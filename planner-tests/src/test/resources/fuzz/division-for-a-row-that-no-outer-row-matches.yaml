query: SELECT (SELECT (q1.a / q2.b) AS c4 FROM t1 AS q1 RIGHT JOIN t1 AS q2 USING (b) WHERE q2.a = q0.a ORDER BY c4 LIMIT 1 OFFSET 1) AS c1 FROM t2 AS q0
mayFail: false
tuning:
  settings:
    decorrelate_subqueries: "false"
  costs: 0
  estimates: 0
database:
  tables:
  - name: t1
    columns:
    - id INTEGER
    - a INTEGER
    - b INTEGER
    rows:
    - 2|5|0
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
    - NULL|NULL|NULL
    declared: []
    storage:
      rowsPerFile: 0
      laidOut: false
  verifyKeys: false
  sampleRows: 0
rows:
- "NULL"
