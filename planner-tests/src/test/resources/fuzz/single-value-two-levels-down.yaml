query: SELECT q1.a AS c0 FROM t2 AS q1 RIGHT JOIN t4 AS q2 ON q2.a = ANY (SELECT (SELECT q4.a FROM t0 AS q4 WHERE q4.id = q2.b) AS c2 FROM t0 AS q3)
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
    rows:
    - NULL|NULL|2147483646
    - 2147483646|3|2147483647
    - NULL|1|2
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
    - 7|NULL|4
    declared: []
    storage:
      rowsPerFile: 0
      laidOut: false
  - name: t4
    columns:
    - id INTEGER
    - a INTEGER
    - b INTEGER
    rows:
    - 5|3|-2147483648
    - 8|5|2147483646
    declared: []
    storage:
      rowsPerFile: 0
      laidOut: false
  verifyKeys: false
  sampleRows: 0
rows:
- "NULL"
- "NULL"
