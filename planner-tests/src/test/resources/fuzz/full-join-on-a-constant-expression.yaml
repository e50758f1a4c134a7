query: "SELECT 1 AS c0 FROM t3 AS q1 WHERE b NOT IN (SELECT q1.l AS c1 FROM t2 AS q3 FULL JOIN t3 AS q4 ON q3.a = COALESCE(1, q4.b))"
postgresQuery: "SELECT 1 AS c0 FROM t3 AS q1 WHERE b NOT IN (SELECT q1.l AS c1 FROM t2 AS q3 FULL JOIN t3 AS q4 ON q3.a = COALESCE(1, q4.b) AND (q3.id IS NULL AND q3.id IS NOT NULL) = (q4.id IS NULL AND q4.id IS NOT NULL))"
mayFail: false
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
    - l BIGINT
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
    - l BIGINT
    rows: []
    declared: []
    storage:
      rowsPerFile: 0
      laidOut: false
  verifyKeys: false
  sampleRows: 0
rows: []
