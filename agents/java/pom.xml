<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.augur</groupId>
    <artifactId>augur-parent</artifactId>
    <version>0.1.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>
  <artifactId>augur-agent</artifactId>
  <description>Labels the SQL of a Java process with its tests, requests and source lines.</description>

  <dependencies>
    <dependency>
      <groupId>org.ow2.asm</groupId>
      <artifactId>asm-commons</artifactId>
      <version>9.11.1</version>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>dev.augur</groupId>
      <artifactId>augur-proxy</artifactId>
      <scope>test</scope>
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
    <dependency>
      <groupId>junit</groupId>
      <artifactId>junit</artifactId>
      <version>4.13.2</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <finalName>augur-agent</finalName>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <!-- An entry point that an old Java cannot load would stop that Java from starting. -->
          <execution>
            <id>entry-point</id>
            <goals>
              <goal>compile</goal>
            </goals>
            <configuration>
              <release>8</release>
              <compileSourceRoots>${project.basedir}/src/main/java8</compileSourceRoots>
              <compilerArgs combine.self="override">
                <arg>-Werror</arg>
                <arg>-Xlint:all,-options,-path,-processing</arg>
              </compilerArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <!-- Shading an old shaded jar would keep its classes. -->
          <forceCreation>true</forceCreation>
          <archive>
            <manifestEntries>
              <Premain-Class>dev.augur.agent.Premain</Premain-Class>
              <!-- Every class loader, and the JDK's executors, must see the hooks. -->
              <Boot-Class-Path>augur-agent.jar</Boot-Class-Path>
              <Can-Retransform-Classes>true</Can-Retransform-Classes>
            </manifestEntries>
          </archive>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <createDependencyReducedPom>false</createDependencyReducedPom>
              <artifactSet>
                <includes>org.ow2.asm:asm,org.ow2.asm:asm-commons</includes>
              </artifactSet>
              <filters>
                <filter>
                  <artifact>org.ow2.asm:*</artifact>
                  <excludes>module-info.class,META-INF/**</excludes>
                </filter>
              </filters>
              <relocations>
                <relocation>
                  <pattern>org.objectweb.asm</pattern>
                  <shadedPattern>dev.augur.agent.asm</shadedPattern>
                </relocation>
              </relocations>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
      </plugin>
    </plugins>
  </build>
</project>
