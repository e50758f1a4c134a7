query: "WITH w0 AS (SELECT q0.a AS c0 FROM t3 AS q0 GROUP BY GROUPING SETS ((q0.a), (q0.a))) SELECT q10.b AS c1, DATE '2024-01-31' AS c2, SUM(1) = GROUPING(q10.b) AS c3, 0 AS c4 FROM w0 AS q3 JOIN w0 AS q4 ON TRUE JOIN LATERAL ((SELECT MIN(q6.c0) AS c5, MIN(q7.c9) AS c6, MIN(q8.c0) AS c7, MAX(TIMESTAMP '2024-01-31 12:30:00') AS c8 FROM w0 AS q6 JOIN (VALUES (1, 1)) AS q7 (c9, c10) ON TRUE LEFT JOIN w0 AS q8 ON TRUE) UNION ALL (SELECT q9.id AS c5, 1 AS c6, (q9.b * q9.a) AS c7, TIMESTAMP '2024-01-01 00:00:00.000001' AS c8 FROM t1 AS q9)) AS q5 ON TRUE JOIN t2 AS q10 ON TRUE RIGHT JOIN w0 AS q11 ON (q10.a IS NULL) = (q11.c0 IS NULL) WHERE (q10.id NOT BETWEEN 5 AND 5 AND (COALESCE(q5.c5, q10.b) = CAST(NULL AS INTEGER)) IS NOT FALSE) AND ((q5.c7 >= COALESCE(q5.c5, q11.c0)) IS FALSE) IS NOT FALSE GROUP BY GROUPING SETS ((q10.b), (q10.b))"
mayFail: false
tuning:
  settings: {}
  costs: 0
  estimates: 1702
database:
  tables:
  - name: t0
    columns:
    - id INTEGER
    - a INTEGER
    - b INTEGER
    - l BIGINT
    - n DECIMAL
    - f DOUBLE
    - s VARCHAR
    - ok BOOLEAN
    rows:
    - 1|NULL|1|0|-99999999.75|NaN|abc|NULL
    - 2|2|3|2147483648|3.00|2.0|abc|true
    - 3|3|2|9007199254740993|99999999.75|NaN|NULL|NULL
    - 2|2|3|2147483648|3.00|2.0|abc|true
    declared:
    - ADD UNIQUE (id)
    storage:
      rowsPerFile: 0
      laidOut: false
  - name: t1
    columns:
    - id INTEGER NOT NULL
    - a INTEGER
    - b INTEGER NOT NULL
    - l BIGINT
    - n DECIMAL
    - f DOUBLE
    - s VARCHAR
    - d DATE
    rows:
    - 0|2|3|-1|NULL|NULL|abc|1582-10-10
    - 1|2|4|-1|NULL|1.5|abc|2024-01-01
    - 2|1|1|9007199254740993|NULL|1.0|ab|1582-10-10
    - 3|1|1|0|NULL|1.5|b|1970-01-01
    - 4|2|2|0|NULL|1.5|abc|2024-02-29
    - 5|1|2|9007199254740993|NULL|1.5|ab|2024-01-31
    - 6|2|2|1|NULL|0.0|a|0001-01-01
    - 7|3|1|-1|NULL|0.0|B|1969-12-31
    - 3|1|1|0|NULL|1.5|b|1970-01-01
    declared:
    - ADD PRIMARY KEY (id)
    - ADD FOREIGN KEY (a) REFERENCES t0 (id)
    storage:
      rowsPerFile: 3
      laidOut: false
  - name: t2
    columns:
    - id INTEGER
    - a INTEGER
    - b INTEGER NOT NULL
    - l BIGINT
    - n DECIMAL
    - f DOUBLE
    - s VARCHAR
    - ts TIMESTAMP
    rows:
    - 0|NULL|2|NULL|1.50|-0.0|a|2024-01-31 12:30:00
    - 1|2|2|NULL|1.00|4294967296.0|a|2024-01-31 12:30:00
    - 2|2147483647|0|NULL|2.00|NULL|a|2024-01-01 00:00:00
    - 3|NULL|3|NULL|1.00|0.0|ab|2024-01-01 00:00:00
    declared:
    - "ADD UNIQUE (a, b)"
    - ADD FOREIGN KEY (a) REFERENCES t1 (id)
    storage:
      rowsPerFile: 0
      laidOut: false
  - name: t3
    columns:
    - id INTEGER
    - a INTEGER
    - b INTEGER NOT NULL
    - l BIGINT NOT NULL
    - n DECIMAL NOT NULL
    - f DOUBLE NOT NULL
    - ok BOOLEAN
    rows:
    - 2|2|2|1|3.00|1.0|false
    - NULL|1|1|3|NULL|0.0|true
    - NULL|NULL|NULL|NULL|2.00|3.0|false
    - NULL|NULL|0|NULL|2.00|1.0|true
    declared:
    - ADD FOREIGN KEY (a) REFERENCES t2 (id)
    storage:
      rowsPerFile: 3
      laidOut: false
  - name: t4
    columns:
    - id INTEGER
    - a INTEGER
    - b INTEGER
    - l BIGINT
    - n DECIMAL NOT NULL
    - f DOUBLE NOT NULL
    rows:
    - 1|NULL|2147483646|-9223372036854775808|-0.25|1.0
    - 2|5|2|NULL|0.00|3.0
    - 3|4|1|NULL|2.25|3.0
    - 4|0|2147483646|0|2.00|2.0
    - 5|2|-1|-1|-0.25|3.0
    declared:
    - ADD PRIMARY KEY (id)
    - ADD UNIQUE (a)
    figures: "{\"rows\": 1, \"columns\": {\"b\": {\"distinct\": 1, \"nulls\": 0, \"min\": 0, \"max\": 0}}}"
    storage:
      rowsPerFile: 0
      partitionedBy: b
      laidOut: false
  verifyKeys: false
  sampleRows: 0
rows:
- "0, 2024-01-31, false, 0"
- "3, 2024-01-31, false, 0"
- "2, 2024-01-31, false, 0"
- "0, 2024-01-31, false, 0"
- "3, 2024-01-31, false, 0"
- "2, 2024-01-31, false, 0"
