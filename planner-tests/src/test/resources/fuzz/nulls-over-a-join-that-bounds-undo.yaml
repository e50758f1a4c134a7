query: "SELECT COALESCE(q1.c3, q7.id) AS c0 FROM t0 AS q0 JOIN (SELECT q3.id AS c3 FROM t2 AS q2 FULL JOIN t0 AS q3 ON q3.id = q2.id RIGHT JOIN (SELECT q5.id AS c4 FROM t2 AS q5 WHERE 5 IS NOT DISTINCT FROM q5.id) AS q4 ON (q2.id IS NULL) = (q4.c4 IS NULL)) AS q1 ON q0.b = q1.c3 RIGHT JOIN t3 AS q7 ON TRUE"
postgresQuery: "SELECT COALESCE(q1.c3, q7.id) AS c0 FROM t0 AS q0 JOIN (SELECT q3.id AS c3 FROM t2 AS q2 FULL JOIN t0 AS q3 ON q3.id = q2.id AND (q2 IS NULL AND q2 IS NOT NULL) = (q3 IS NULL AND q3 IS NOT NULL) RIGHT JOIN (SELECT q5.id AS c4 FROM t2 AS q5 WHERE 5 IS NOT DISTINCT FROM q5.id) AS q4 ON (q2.id IS NULL) = (q4.c4 IS NULL)) AS q1 ON q0.b = q1.c3 RIGHT JOIN t3 AS q7 ON TRUE"
mayFail: false
tuning:
  settings:
    facts_from_data: "false"
  costs: 0
  estimates: 5378
database:
  tables:
  - name: t0
    columns:
    - id INTEGER
    - a INTEGER
    - b INTEGER
    rows:
    - 2|3|3
    - 3|5|4
    declared: []
    storage:
      rowsPerFile: 0
      laidOut: false
  - name: t2
    columns:
    - id INTEGER
    - a INTEGER
    - b INTEGER
    rows:
    - 3|2|5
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
    - 1|NULL|NULL
    declared: []
    storage:
      rowsPerFile: 0
      laidOut: false
  verifyKeys: false
  sampleRows: 0
rows:
- "1"
