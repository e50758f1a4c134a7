query: "SELECT q2.a AS c2 FROM t4 AS q0 JOIN t2 AS q1 ON TRUE JOIN t0 AS q2 ON TRUE JOIN t0 AS q3 ON TRUE WHERE (q1.d, q0.id) IN (SELECT q4.d AS c3, q4.id AS c4 FROM t2 AS q4 WHERE q3.id = q4.a)"
mayFail: false
tuning:
  settings:
    decorrelate_subqueries: "false"
  costs: 0
  estimates: 0
database:
  tables:
  - name: t0
    columns:
    - id INTEGER
    - a INTEGER
    rows:
    - 3|2
    declared: []
    storage:
      rowsPerFile: 0
      laidOut: false
  - name: t2
    columns:
    - id INTEGER
    - a INTEGER
    - d DATE
    rows:
    - 1|2|2024-01-31
    declared: []
    storage:
      rowsPerFile: 0
      laidOut: false
  - name: t3
    columns:
    - id INTEGER
    - a INTEGER
    - d DATE
    rows: []
    declared: []
    storage:
      rowsPerFile: 0
      laidOut: false
  - name: t4
    columns:
    - id INTEGER
    - a INTEGER
    - d DATE
    rows: []
    declared:
    - ADD UNIQUE (id)
    - ADD FOREIGN KEY (a) REFERENCES t3 (id)
    storage:
      rowsPerFile: 0
      partitionedBy: a
      laidOut: false
  verifyKeys: true
  sampleRows: 0
rows: []
