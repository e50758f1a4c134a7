<?xml version="1.0" encoding="UTF-8"?>
<!-- What the launcher fetches the first time that Spark is asked for. -->
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <groupId>dev.reckon</groupId>
  <artifactId>reckon-spark-runtime</artifactId>
  <version>${project.version}</version>
  <packaging>pom</packaging>

  <dependencies>
    <dependency>
      <groupId>org.apache.spark</groupId>
      <artifactId>spark-sql_2.13</artifactId>
      <version>${spark.version}</version>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <id>reckon</id>
      <activation>
        <file>
          <missing>reckon-spark.jar</missing>
        </file>
      </activation>
      <dependencies>
        <dependency>
          <groupId>dev.reckon</groupId>
          <artifactId>reckon-spark</artifactId>
          <version>${project.version}</version>
        </dependency>
      </dependencies>
    </profile>
  </profiles>
</project>
