<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.augur</groupId>
    <artifactId>augur-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>augur-engine</artifactId>
  <description>MySQL in memory: values, SQL and InnoDB's locks.</description>

  <dependencies>
    <dependency>
      <groupId>dev.augur</groupId>
      <artifactId>augur-trace-model</artifactId>
    </dependency>
    <dependency>
      <groupId>com.github.jsqlparser</groupId>
      <artifactId>jsqlparser</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
    </dependency>
    <dependency>
      <groupId>com.ibm.icu</groupId>
      <artifactId>icu4j</artifactId>
    </dependency>
    <dependency>
      <groupId>org.pcollections</groupId>
      <artifactId>pcollections</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.augur</groupId>
      <artifactId>augur-testkit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
