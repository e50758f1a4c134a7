query: "SELECT MIN(q4.a) AS c2 FROM (SELECT q2.a AS c7 FROM t2 AS q2 GROUP BY q2.a) AS q1 LEFT JOIN (t2 AS q4 JOIN t2 AS q5 ON TRUE JOIN LATERAL (SELECT q7.b AS c8, q4.a AS c9 FROM t2 AS q7) AS q6 ON TRUE) ON TRUE JOIN t3 AS q8 ON TRUE GROUP BY CUBE (q6.c8, q8.b, (q5.id / 2))"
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
    rows: []
    declared: []
    storage:
      rowsPerFile: 0
      laidOut: false
  verifyKeys: false
  sampleRows: 0
rows:
- "NULL"
