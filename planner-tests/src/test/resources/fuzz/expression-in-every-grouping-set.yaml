query: "SELECT (q0.c1 % 2) AS c0 FROM (VALUES (1, 1.00)) AS q0 (c1, c2) GROUP BY GROUPING SETS ((q0.c1, q0.c2, (q0.c1 % 2)), ((q0.c1 % 2)))"
mayFail: false
tuning:
  settings: {}
  costs: 0
  estimates: 0
database:
  tables: []
  verifyKeys: false
  sampleRows: 0
rows:
- "1"
- "1"
