# Two replicas behind nginx, three workers, PostgreSQL and NATS, on one machine.
# It is linted, and has not been run. docs/cluster.md gives the commands.
name: grader

x-grader: &grader
  image: grader-server
  build: {context: .., args: {COMMAND: serve}}
  restart: unless-stopped

x-replica: &replica
  <<: *grader
  command: [serve, --listen, 0.0.0.0, --data, /home/grader/data, --url, "http://localhost:8080"]
  environment:
    GRADER_DATABASE: postgresql://grader:${DATABASE_PASSWORD:?}@database/grader
    GRADER_BROKER: nats://server:${SERVER_PASSWORD:?}@broker
  configs: [{source: settings, target: /home/grader/.config/grader/config.yaml}]
  networks: [back, front]
  depends_on: {database: {condition: service_healthy}}

services:
  database:
    image: postgres:15
    restart: unless-stopped
    environment: {POSTGRES_USER: grader, POSTGRES_PASSWORD: "${DATABASE_PASSWORD:?}"}
    healthcheck: {test: [CMD, pg_isready, --host, 127.0.0.1], interval: 2s, retries: 30}
    volumes: ["database:/var/lib/postgresql/data"]
    networks: [back]

  broker:
    image: nats:2.10
    restart: unless-stopped
    command: [--config, /etc/nats.conf]
    # NATS reads these as it does its own file, where a word that starts with a digit needs quotes.
    environment:
      SERVER_PASSWORD: '"${SERVER_PASSWORD:?}"'
      WORKER_PASSWORD: '"${WORKER_PASSWORD:?}"'
    volumes: ["./nats.conf:/etc/nats.conf:ro"]
    networks: [front]

  one: *replica
  two: *replica

  proxy:
    image: nginx:stable
    restart: unless-stopped
    ports: ["127.0.0.1:8080:80"]
    configs: [{source: proxy, target: /etc/nginx/conf.d/default.conf}]
    networks: [back]
    depends_on: [one, two]

  # It is not on the database's network.
  worker:
    <<: *grader
    command: [worker, --server, "http://one:8080,http://two:8080", --jobs, "1"]
    environment:
      GRADER_BROKER: nats://worker:${WORKER_PASSWORD:?}@broker
      GRADER_TOKEN: ${GRADER_TOKEN:-}
    stop_grace_period: 5m
    deploy: {replicas: 3}
    networks: [front]

configs:
  settings:
    content: "server: {proxies: [172.16.0.0/12, 192.168.0.0/16]}"
  proxy:
    content: |
      upstream replicas { server one:8080; server two:8080; }
      server {
        client_max_body_size 0;
        proxy_http_version 1.1;
        proxy_read_timeout 10m;
        proxy_set_header X-Forwarded-For $$remote_addr;
        location / { proxy_pass http://replicas; }
        location ~ ^/(setup|welcome|locale)/ { access_log off; proxy_pass http://replicas; }
        location = /metrics { return 404; }
      }

networks:
  back:
  front:

volumes:
  database:
