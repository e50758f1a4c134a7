query: SELECT (q0.b % q0.a) AS c0 FROM t2 AS q0
mayFail: true
tuning:
  settings: {}
  costs: 0
  estimates: 0
database:
  tables:
  - name: t2
    columns:
    - id INTEGER
    - a INTEGER
    - b INTEGER
    rows:
    - 3|-1|-2147483648
    declared: []
    storage:
      rowsPerFile: 0
      laidOut: false
  verifyKeys: false
  sampleRows: 0
rows:
- "0"
