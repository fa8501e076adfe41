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
  <artifactId>augur-predictor</artifactId>
  <description>Predicts races from a trace, offline.</description>

  <dependencies>
    <dependency>
      <groupId>dev.augur</groupId>
      <artifactId>augur-engine</artifactId>
    </dependency>
    <dependency>
      <groupId>tools.aqua</groupId>
      <artifactId>z3-turnkey</artifactId>
    </dependency>
    <dependency>
      <groupId>tools.aqua</groupId>
      <artifactId>turnkey-support</artifactId>
      <version>1.0.0</version>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>dev.augur</groupId>
      <artifactId>augur-testkit</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
