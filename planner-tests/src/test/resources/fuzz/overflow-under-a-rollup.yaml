query: "SELECT MAX((2147483647 * q3.b)) AS c3 FROM t3 AS q3 LEFT JOIN t3 AS q4 ON TRUE JOIN t3 AS q5 ON q3.id < q5.id GROUP BY ROLLUP (q4.b, (q5.b % 2))"
mayFail: true
tuning:
  settings: {}
  costs: 0
  estimates: 0
database:
  tables:
  - name: t3
    columns:
    - id INTEGER
    - a INTEGER
    - b INTEGER
    rows:
    - 2|4|-2147483648
    declared: []
    storage:
      rowsPerFile: 0
      laidOut: false
  verifyKeys: false
  sampleRows: 0
rows:
- "NULL"
