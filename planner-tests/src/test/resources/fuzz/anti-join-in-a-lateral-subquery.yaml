query: "SELECT TIMESTAMP '2024-01-31 12:30:00' AS c7 FROM t3 AS q8 LEFT JOIN LATERAL (SELECT MAX(a) AS c9 FROM t4 AS q10 LEFT JOIN t4 AS q11 USING (id, a) WHERE q10.a = q8.id AND q11.a IS NULL GROUP BY a) AS q9 ON TRUE"
mayFail: false
tuning:
  settings:
    decorrelate_subqueries: "false"
  costs: 0
  estimates: 0
database:
  tables:
  - name: t3
    columns:
    - id INTEGER
    - a INTEGER
    rows:
    - 3|NULL
    declared: []
    storage:
      rowsPerFile: 0
      laidOut: false
  - name: t4
    columns:
    - id INTEGER
    - a INTEGER
    rows:
    - 2|0
    - 3|5
    declared: []
    storage:
      rowsPerFile: 0
      laidOut: false
  verifyKeys: false
  sampleRows: 0
rows:
- 2024-01-31T12:30
