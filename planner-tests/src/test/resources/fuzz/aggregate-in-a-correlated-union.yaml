query: "SELECT COALESCE(SUM(1), MAX(q0.b)) AS c2 FROM t3 AS q0 LEFT JOIN LATERAL ((SELECT COALESCE(max_by(q2.b, q2.id), q0.a) AS c4 FROM t0 AS q2) UNION ALL (SELECT MAX(q4.a) AS c4 FROM t0 AS q4 WHERE q4.id IS NOT DISTINCT FROM q0.a)) AS q1 ON TRUE"
postgresQuery: "SELECT COALESCE(SUM(1), MAX(q0.b)) AS c2 FROM t3 AS q0 LEFT JOIN LATERAL ((SELECT COALESCE((ARRAY_AGG(CAST(q2.b AS INTEGER) ORDER BY q2.id DESC) FILTER (WHERE q2.id IS NOT NULL))[1], q0.a) AS c4 FROM t0 AS q2) UNION ALL (SELECT MAX(q4.a) AS c4 FROM t0 AS q4 WHERE q4.id IS NOT DISTINCT FROM q0.a)) AS q1 ON TRUE"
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
    - b INTEGER
    rows:
    - NULL|4|3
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
    - NULL|0|5
    declared: []
    storage:
      rowsPerFile: 0
      laidOut: false
  verifyKeys: false
  sampleRows: 0
rows:
- "2"
