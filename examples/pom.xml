<?xml version="1.0" encoding="UTF-8"?>
<!-- Not a module of Reckon's build: it sees only the installed jars, as an engine would. -->
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <!-- Only for the lints and the versions of plugins and test libraries. -->
  <parent>
    <groupId>dev.reckon</groupId>
    <artifactId>reckon</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>reckon-examples</artifactId>
  <description>Three ways to embed Reckon, over Calcite's JDBC adapter</description>

  <properties>
    <module.name>dev.reckon.examples</module.name>
    <maven.javadoc.skip>true</maven.javadoc.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.reckon</groupId>
      <artifactId>reckon-optimizer</artifactId>
    </dependency>
    <dependency>
      <groupId>com.h2database</groupId>
      <artifactId>h2</artifactId>
      <version>2.5.252</version>
    </dependency>
  </dependencies>
</project>
