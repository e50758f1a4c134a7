CREATE TABLE "daily" (
  "id" BIGINT,
  "site" INTEGER,
  "day" DATE,
  "level" DECIMAL(4, 1)
) WITH (partitioned_by = ARRAY['day'], bucketed_by = ARRAY['site'], bucket_count = 2, sorted_by = ARRAY['site']);
