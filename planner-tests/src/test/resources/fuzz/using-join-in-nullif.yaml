query: "SELECT (6 / NULLIF((SELECT MIN((q2.a * id)) AS c3 FROM t1 AS q1 JOIN t0 AS q2 USING (id)), 0)) AS c0 FROM t2 AS q0"
mayFail: true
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
    rows: []
    declared: []
    storage:
      rowsPerFile: 0
      laidOut: false
  - name: t1
    columns:
    - id INTEGER
    - a INTEGER
    rows: []
    declared: []
    storage:
      rowsPerFile: 0
      laidOut: false
  - name: t2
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
