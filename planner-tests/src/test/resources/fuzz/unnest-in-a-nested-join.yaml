query: "SELECT q0.b AS c3 FROM t0 AS q0 LEFT JOIN ((VALUES (1, 5)) AS q1 (c4, c5) CROSS JOIN UNNEST(ARRAY[q1.c4, q1.c5]) AS q2 (c6)) ON TRUE"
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
  verifyKeys: false
  sampleRows: 0
rows: []
