FROM maven:3.9-eclipse-temurin-17 AS build
WORKDIR /source
COPY . .
RUN ./augur --version && rm -r target/augur/cache

# Z3's native library needs glibc, so this cannot be an Alpine image.
FROM eclipse-temurin:17-jre
COPY --from=build /source/target/augur /opt/augur
# The first run leaves the class archive that makes later ones start quickly.
RUN ln -s /opt/augur/bin/augur /usr/local/bin/augur && augur demo >/dev/null \
    && useradd --system augur && install -d -o augur /traces
USER augur
WORKDIR /traces
EXPOSE 3307
ENTRYPOINT ["augur"]
CMD ["--help"]
