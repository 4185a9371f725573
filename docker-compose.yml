# Tirada on one machine. docs/deploy.md has the details.
#
#   docker compose up --detach --wait --scale worker=4
#   docker compose run --rm producer bingo --series 10000 --order spring
#   docker compose run --rm --user "$(id -u)" puzzle export s3://tirada/spring --for all -o spring.zip
#   TIRADA_CONSOLE_PASSWORD=… docker compose --profile console up --detach --wait
#
# Ports open on loopback only. On a shared machine, set the passwords in .env.
name: tirada

x-tirada: &tirada
  build: .
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

x-storage: &storage
  TIRADA_S3_ENDPOINT: http://s3:7070
  AWS_REGION: us-east-1
  AWS_ACCESS_KEY_ID: ${S3_ACCESS_KEY:-tirada}
  AWS_SECRET_ACCESS_KEY: ${S3_SECRET_KEY:-local-storage}

x-pace: &pace
  interval: 5s
  timeout: 3s
  retries: 6

services:
  nats:
    image: nats:2.15.3-alpine
    command: [nats-server, --config, /etc/nats/nats.conf]
    environment:
      # NATS parses a variable's value as configuration, hence the inner quotes.
      COLLECTOR_PASSWORD: "'${NATS_COLLECTOR_PASSWORD:-local-collector}'"
      WORKER_PASSWORD: "'${NATS_WORKER_PASSWORD:-local-worker}'"
      PRODUCER_PASSWORD: "'${NATS_PRODUCER_PASSWORD:-local-producer}'"
    volumes:
      - ./deploy/compose/nats.conf:/etc/nats/nats.conf:ro
      - ./deploy/k8s/base/users.conf:/etc/nats/users.conf:ro
      - queue:/data
    ports: ["127.0.0.1:4222:4222", "127.0.0.1:8222:8222"]
    healthcheck:
      <<: *pace
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8222/healthz"]
    restart: unless-stopped

  s3:
    image: versity/versitygw:v1.8.0
    command: [--port, ":7070", --health, /health, --quiet, --iam-dir, /etc/users, posix, /data]
    environment:
      ROOT_ACCESS_KEY: ${S3_ACCESS_KEY:-tirada}
      ROOT_SECRET_KEY: ${S3_SECRET_KEY:-local-storage}
    # Each folder in /data is a bucket, so this mount makes the bucket "tirada".
    volumes: ["orders:/data/tirada", "users:/etc/users"]
    ports: ["127.0.0.1:7070:7070"]
    healthcheck:
      <<: *pace
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:7070/health"]
    restart: unless-stopped

  collector:
    <<: *tirada
    command: [collector, --out, "s3://tirada", --listen, ":8080"]
    environment:
      <<: *storage
      TIRADA_NATS: nats://nats:4222
      TIRADA_NATS_USER: collector
      TIRADA_NATS_PASSWORD: ${NATS_COLLECTOR_PASSWORD:-local-collector}
    healthcheck: &ready
      <<: *pace
      test: [CMD, healthcheck, "http://127.0.0.1:8080/readyz"]
    depends_on:
      nats: {condition: service_healthy}
      s3: {condition: service_healthy}
    restart: unless-stopped

  worker:
    <<: *tirada
    command: [worker, --listen, ":8080"]
    environment:
      TIRADA_NATS: nats://nats:4222
      TIRADA_NATS_USER: worker
      TIRADA_NATS_PASSWORD: ${NATS_WORKER_PASSWORD:-local-worker}
    healthcheck: *ready
    depends_on:
      collector: {condition: service_healthy}
    # Longer than the worker's --drain.
    stop_grace_period: 30s
    restart: unless-stopped

  # At http://127.0.0.1:8090. Its password has no default, since any web page that is
  # open on this machine could try a public one.
  console:
    <<: *tirada
    profiles: [console]
    command: [console, --listen, "0.0.0.0:8090"]
    environment:
      <<: *storage
      TIRADA_OUT: s3://tirada
      AWS_ACCESS_KEY_ID: console
      AWS_SECRET_ACCESS_KEY: ${S3_CONSOLE_SECRET_KEY:-local-console}
      TIRADA_NATS: nats://nats:4222
      TIRADA_NATS_USER: producer
      TIRADA_NATS_PASSWORD: ${NATS_PRODUCER_PASSWORD:-local-producer}
      TIRADA_CONSOLE_PASSWORD: ${TIRADA_CONSOLE_PASSWORD:-}
      GOMEMLIMIT: 2500MiB
    mem_limit: 3g
    ports: ["127.0.0.1:8090:8090"]
    healthcheck:
      <<: *pace
      test: [CMD, healthcheck, "http://127.0.0.1:8090/readyz"]
    depends_on:
      collector: {condition: service_healthy}
      console-user: {condition: service_completed_successfully}
    # Longer than the 20 s that requests get to finish.
    stop_grace_period: 30s
    restart: unless-stopped

  console-user:
    image: curlimages/curl:8.11.1
    profiles: [console]
    entrypoint: [sh, /etc/console-user.sh]
    environment:
      <<: *storage
      CONSOLE_SECRET_KEY: ${S3_CONSOLE_SECRET_KEY:-local-console}
    volumes: ["./deploy/compose/console-user.sh:/etc/console-user.sh:ro"]
    read_only: true
    cap_drop: [ALL]
    depends_on:
      s3: {condition: service_healthy}

  # These two start only with "docker compose run". They see this folder, for word
  # lists, packs and logos.
  producer:
    <<: *tirada
    profiles: [tools]
    entrypoint: [producer]
    command: [bingo, --series, "1000"]
    environment:
      TIRADA_NATS: nats://nats:4222
      TIRADA_NATS_USER: producer
      TIRADA_NATS_PASSWORD: ${NATS_PRODUCER_PASSWORD:-local-producer}
    volumes: [".:/work:ro"]
    depends_on:
      collector: {condition: service_healthy}

  puzzle:
    <<: *tirada
    profiles: [tools]
    entrypoint: [puzzle]
    command: [--help]
    environment: *storage
    # Exports and reprints are written here. On Linux that needs --user "$(id -u)".
    volumes: [".:/work"]
    depends_on:
      s3: {condition: service_healthy}

volumes:
  queue:
  orders:
  users:
