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
  <artifactId>augur-replay</artifactId>
  <description>Runs a witness on a real server, and in the application.</description>

  <dependencies>
    <dependency>
      <groupId>dev.augur</groupId>
      <artifactId>augur-predictor</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.augur</groupId>
      <artifactId>augur-proxy</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.augur</groupId>
      <artifactId>augur-testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.mysql</groupId>
      <artifactId>mysql-connector-j</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
