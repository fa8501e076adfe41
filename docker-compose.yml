# MySQL with Augur recording in front of it, on 127.0.0.1:3307.
#
#   export MYSQL_PWD=choose-one
#   docker compose up --detach       then run the application, as user root on database app
#   docker compose stop augur        finishes the trace
#   docker compose start augur       records another
#   docker compose run --rm predict  analyses them all
#   docker compose down --volumes    removes the traces and the database
services:
  mysql:
    image: mysql:8.4
    environment:
      MYSQL_ROOT_PASSWORD: ${MYSQL_PWD:?set MYSQL_PWD to a password for this MySQL}
      MYSQL_DATABASE: app
    healthcheck:
      # Over TCP, because the server that first sets up the data listens only on a socket.
      test: ["CMD", "mysqladmin", "ping", "--host=127.0.0.1", "--silent"]
      interval: 2s
      retries: 60

  augur:
    build: .
    # The server makes its own certificate, and only this private network lies between them.
    # Each start writes a trace of its own, since Augur replaces none.
    entrypoint: ["sh", "-c"]
    command:
      - >-
        exec augur record --upstream mysql:3306 --trust-upstream --user root --database app
        --listen 0.0.0.0:3307 --output "trace-$$(date +%Y%m%d-%H%M%S).json"
    environment:
      MYSQL_PWD: ${MYSQL_PWD}
    ports:
      - "127.0.0.1:3307:3307"
    volumes:
      - traces:/traces
    depends_on:
      mysql:
        condition: service_healthy
    stop_grace_period: 1m

  predict:
    build: .
    profiles: [on-demand]
    entrypoint: ["sh", "-c", "exec augur predict trace-*.json"]
    volumes:
      - traces:/traces

volumes:
  traces:
