query: "SELECT CASE WHEN q1.a NOT IN (SELECT * FROM (SELECT DISTINCT ON (q2.l) q2.a AS c7 FROM t0 AS q2 WHERE q1.id = q2.a ORDER BY q2.l, c7) AS q3) THEN q1.b ELSE q1.a END AS c5 FROM t3 AS q1"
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
    - l BIGINT
    rows:
    - NULL|2|3|-1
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
    rows:
    - 2|3|3|NULL
    - 3|NULL|1|NULL
    declared: []
    storage:
      rowsPerFile: 0
      laidOut: false
  verifyKeys: false
  sampleRows: 0
rows:
- "3"
- "1"
