query: "SELECT COALESCE(MIN((q0.c5 / q15.a)), MIN((q0.c5 / q15.a))) AS c2 FROM (SELECT 1 AS c5, (q1.c7 % q1.c8) AS c6 FROM (VALUES (4, CAST(NULL AS INTEGER)), (0, 0)) AS q1 (c7, c8) JOIN t2 AS q3 ON TRUE) AS q0 JOIN (t1 AS q11 JOIN t0 AS q15 ON TRUE) ON q15.id = q0.c6"
mayFail: true
tuning:
  settings:
    facts_from_data: "false"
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
    rows:
    - 1|NULL
    - 2|5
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
rows:
- "NULL"
