query: SELECT q0.id AS c2 FROM t1 AS q0 RIGHT JOIN t0 AS q1 ON TRUE LEFT JOIN t2 AS q2 ON TRUE LEFT JOIN t0 AS q3 ON (q2.f IS NULL) = (q3.a IS NULL) JOIN t2 AS q4 ON q3.a = q4.id WHERE (q1.b IN (3) OR q2.f > CAST('3.0' AS DOUBLE PRECISION)) AND q0.id < q3.b
mayFail: false
tuning:
  settings:
    simplify_outer_joins: "false"
  costs: 0
  estimates: 6139
database:
  tables:
  - name: t0
    columns:
    - id INTEGER
    - a INTEGER
    - b INTEGER
    rows:
    - 5|1|-1
    - 8|5|5
    declared: []
    storage:
      rowsPerFile: 0
      laidOut: false
  - name: t1
    columns:
    - id INTEGER
    - a INTEGER
    - b INTEGER
    rows:
    - 3|2|3
    declared: []
    storage:
      rowsPerFile: 0
      laidOut: false
  - name: t2
    columns:
    - id INTEGER
    - a INTEGER
    - b INTEGER
    - f DOUBLE
    rows:
    - 4|2|0|-2.5
    - 5|3|0|1.0
    - 7|5|0|NaN
    declared: []
    storage:
      rowsPerFile: 0
      laidOut: false
  verifyKeys: false
  sampleRows: 0
rows:
- "3"
- "3"
