query: "SELECT q3.c10 AS c6 FROM t3 AS q2 JOIN LATERAL (SELECT PERCENTILE_DISC(0.5) WITHIN GROUP (ORDER BY 1) AS c10 FROM t2 AS q4 WHERE q2.b <> q4.b GROUP BY q4.b HAVING (MIN(1), MAX((6 / NULLIF(q4.b, 0)))) IN ((q4.b, q4.b), (MIN(1), 2))) AS q3 ON TRUE"
mayFail: false
tuning:
  settings: {}
  costs: 4904
  estimates: 1769
database:
  tables:
  - name: t2
    columns:
    - id INTEGER
    - a INTEGER
    - b INTEGER
    rows:
    - 7|6|5
    declared: []
    storage:
      rowsPerFile: 0
      laidOut: false
  - name: t3
    columns:
    - id INTEGER
    - a INTEGER
    - b INTEGER
    - n DECIMAL
    - s VARCHAR
    - d DATE
    - ts TIMESTAMP
    - ok BOOLEAN
    rows:
    - 4|3|0|2.00|NULL|1969-12-31|2024-01-01 00:00:00|false
    - 5|4|4|2.00|NULL|0001-01-01|2024-01-01 00:00:00|false
    - 6|NULL|4|2.00|a|2024-01-31|NULL|false
    declared: []
    storage:
      rowsPerFile: 0
      laidOut: false
  verifyKeys: false
  sampleRows: 0
rows: []
