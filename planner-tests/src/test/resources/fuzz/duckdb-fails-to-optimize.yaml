query: SELECT q0.a AS c3 FROM t3 AS q0 WHERE ((TRUE AND q0.s >= 'a') OR (TRUE AND CASE WHEN q0.ok < q0.ok THEN 'a' END >= 'abc'))
mayFail: false
tuning:
  settings: {}
  costs: 0
  estimates: 0
database:
  tables:
  - name: t3
    columns:
    - id INTEGER
    - a INTEGER
    - s VARCHAR
    - ok BOOLEAN
    rows:
    - -2147483648|5|B|false
    - -2147483648|NULL|abc|false
    declared: []
    storage:
      rowsPerFile: 0
      laidOut: false
  verifyKeys: false
  sampleRows: 0
rows:
- "NULL"
