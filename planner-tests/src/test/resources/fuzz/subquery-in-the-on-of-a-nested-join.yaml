query: "SELECT 1.00 AS c1 FROM t1 AS q0 FULL JOIN t0 AS q1 ON NOT EXISTS (SELECT 1 AS c2 FROM t0 AS q2 WHERE q1.a = q2.id) FULL JOIN (SELECT q5.b AS c3 FROM t4 AS q5 RIGHT JOIN t1 AS q6 ON TRUE JOIN t1 AS q7 ON TRUE WHERE (q7.b, q5.ts) >= (q7.id, q5.ts)) AS q4 ON q4.c3 <= q0.id"
postgresQuery: "SELECT 1.00 AS c1 FROM t1 AS q0 FULL JOIN t0 AS q1 ON NOT EXISTS (SELECT 1 AS c2 FROM t0 AS q2 WHERE q1.a = q2.id) AND (q0 IS NULL AND q0 IS NOT NULL) = (q1 IS NULL AND q1 IS NOT NULL) FULL JOIN (SELECT q5.b AS c3 FROM t4 AS q5 RIGHT JOIN t1 AS q6 ON TRUE JOIN t1 AS q7 ON TRUE WHERE (q7.b, q5.ts) >= (q7.id, q5.ts)) AS q4 ON q4.c3 <= q0.id AND (q0 IS NULL AND q0 IS NOT NULL) = (q4 IS NULL AND q4 IS NOT NULL)"
mayFail: false
tuning:
  settings:
    decorrelate_subqueries: "false"
  costs: 0
  estimates: 5755
database:
  tables:
  - name: t0
    columns:
    - id INTEGER NOT NULL
    - a INTEGER
    - b INTEGER
    - ts TIMESTAMP
    rows:
    - 0|1|NULL|1969-12-31 23:59:59.5
    - 2|2|1|1969-12-31 23:59:59.5
    declared: []
    storage:
      rowsPerFile: 0
      layout: "bucketed_by = ARRAY['b'], bucket_count = 2, sorted_by = ARRAY['b NULLS FIRST', 'ts']"
      laidOut: true
  - name: t1
    columns:
    - id INTEGER NOT NULL
    - a INTEGER NOT NULL
    - b INTEGER
    - l BIGINT
    - n DECIMAL
    - d DATE
    - ts TIMESTAMP
    rows: []
    declared:
    - ADD PRIMARY KEY (id)
    - ADD FOREIGN KEY (a) REFERENCES t0 (id)
    figures: "{\"rows\": 1, \"columns\": {\"id\": {\"distinct\": 1, \"nulls\": 0, \"min\": 3, \"max\": 3}}}"
    storage:
      rowsPerFile: 0
      partitionedBy: d
      laidOut: false
  - name: t4
    columns:
    - id INTEGER
    - a INTEGER
    - b INTEGER
    - ts TIMESTAMP
    rows: []
    declared: []
    storage:
      rowsPerFile: 0
      laidOut: false
  verifyKeys: true
  sampleRows: 0
rows:
- "1"
- "1"
